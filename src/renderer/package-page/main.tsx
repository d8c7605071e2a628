// The entry of label.html, which labels a package in any browser, with no server.
import '@mantine/core/styles.css';
import '../global.css';
import '../no-eval';
import { MantineProvider } from '@mantine/core';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import type { PageOrder } from '../../main/api/contract';
import { cssVariablesResolver, theme } from '../theme';
import { lastAnnotator, openNotebook, type Notebook } from './notebook';
import { PackageSitting } from './PackageSitting';
import { Welcome } from './Welcome';

const order = JSON.parse(document.getElementById('order')?.textContent ?? '') as PageOrder;

function Page({ first }: { first: Notebook | undefined }) {
  const [notebook, setNotebook] = useState(first);
  return notebook ? (
    <PackageSitting order={order} notebook={notebook} onLeave={() => setNotebook(undefined)} />
  ) : (
    <Welcome order={order} onOpen={setNotebook} />
  );
}

async function start(): Promise<void> {
  const annotator = lastAnnotator(order);
  const first = annotator ? await openNotebook(order, annotator) : undefined;
  createRoot(document.getElementById('root') as HTMLElement).render(
    <MantineProvider theme={theme} cssVariablesResolver={cssVariablesResolver} defaultColorScheme="auto">
      <Page first={first} />
    </MantineProvider>,
  );
}
void start();
