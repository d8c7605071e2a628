import '@mantine/core/styles.css';
import './global.css';
import './no-eval';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { keepClicksAfterTyping, stopClicksFallingThrough } from './dialogs/keep-clicks';
import { keepFocus } from './dialogs/keep-focus';
import { queryClient } from './engine/client';
import { jobs } from './engine/jobs';
import { SamQuestion } from './machine/assistant';
import { ModelQuestion } from './machine/ModelDialog';
import { Picker } from './picker/picker';
import { ProjectScreen } from './project/ProjectScreen';
import { DesktopBridge } from './shell/DesktopBridge';
import { StartScreen } from './start/StartScreen';
import { cssVariablesResolver, theme } from './theme';
import { usePlace } from './use-place';

// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop']) window.addEventListener(type, (event) => event.preventDefault());

keepFocus();
stopClicksFallingThrough();
keepClicksAfterTyping(() => jobs.failure.value !== null);

function App() {
  const { project } = usePlace();
  return project ? <ProjectScreen key={project} project={project} /> : <StartScreen />;
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariablesResolver} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <DesktopBridge />
        <App />
        <ModelQuestion />
        <SamQuestion />
        <Picker />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
