import { once } from 'node:events';
import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { placeToHash, type Place } from '../api/contract';
import { selectAndReport } from './draft-reports';
import { runWindow } from './launch-window';
import { jsonCommand, wholeNumber } from './options';
import { notify } from './output';
import { api, interrupted, labelpick } from './session';

const DEMO_BUDGET = 300;

export const sandboxOption = () =>
  new Option('--no-sandbox', "open the window without Chromium's sandbox, where the system has none");

export const serveCommand = new Command('serve')
  .argument('[project]', 'the project to open')
  .description('serve the same interface to a browser, and print its address')
  .option('--port <n>', 'by default a free one', portNumber)
  .action(async (project, { port }) => serve(await placeOf(project), port));

export const demoCommand = jsonCommand('demo')
  .description('open the bundled sample')
  .option('--out <file.csv>', `select ${DEMO_BUDGET} images from it, write them as a table, and exit`)
  .addOption(sandboxOption())
  .action(async ({ out, json, sandbox }) => {
    const { project } = await api.openSample(undefined);
    if (out === undefined && !json) await openWindow(project, { sandbox });
    else await selectAndReport({ project, budget: DEMO_BUDGET }, { out, json });
  });

export async function openWindow(project: string | undefined, terms: { sandbox: boolean }): Promise<void> {
  const place = await placeOf(project);
  // The window has an engine of its own.
  labelpick.close();
  const problem = await runWindow(place, terms, interrupted);
  if (!problem) return;
  notify(`${problem} Serving the same interface to a browser instead.`);
  await serve(place);
}

async function serve(place: Place, port?: number): Promise<void> {
  // On demand, since the other commands need no server.
  const { startServer } = await import('../server/http-server');
  const server = await startServer(labelpick, port);
  console.log(server.address + placeToHash(place));
  notify('Open that address in a browser on this machine, or through an SSH tunnel. Ctrl+C stops.');
  if (!interrupted.aborted) await once(interrupted, 'abort');
  server.close();
}

/** Fails here, in the terminal, if there is no such project. */
async function placeOf(project: string | undefined): Promise<Place> {
  return project === undefined ? {} : { project: await api.noteOpened({ project }) };
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port < 0 || port > 65535) throw new InvalidArgumentError('A port is at most 65535.');
  return port;
}
