import '@mantine/core/styles.css';
import './global.css';
import './no-eval';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { keepFocus } from './dialogs/keep-focus';
import { queryClient } from './engine/client';
import { JobProvider } from './engine/jobs';
import { ModelQuestion } from './machine/ModelQuestion';
import { PickerProvider } from './picker/picker';
import { DesktopBridge } from './shell/DesktopBridge';
import { cssVariablesResolver, theme } from './theme';

// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop']) window.addEventListener(type, (event) => event.preventDefault());

keepFocus();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariablesResolver} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <JobProvider>
          <PickerProvider>
            <DesktopBridge />
            <App />
            <ModelQuestion />
          </PickerProvider>
        </JobProvider>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
