import { once } from 'node:events';
import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { placeToHash, type Place } from '../api/contract';
import { Labelpick } from '../api/labelpick';
import { selectAndReport } from './draft-reports';
import { runWindow } from './launch-window';
import { jsonOption, wholeNumber } from './options';
import { notify } from './reports';
import { interruption, withSession } from './session';

const DEMO_BUDGET = 300;

export const sandboxOption = () =>
  new Option('--no-sandbox', "open the window without Chromium's sandbox, where the system has none");

export const serveCommand = new Command('serve')
  .argument('[project]', 'the project to open')
  .description('serve the same interface to a browser, and print its address')
  .option('--port <n>', 'by default a free one', portNumber)
  .action(async (project, { port }) => serve(await placeOf(project), port));

export const demoCommand = new Command('demo')
  .description('open the bundled sample')
  .option('--out <file.csv>', `select ${DEMO_BUDGET} images from it, write them as a table, and exit`)
  .addOption(sandboxOption())
  .addOption(jsonOption())
  .action(async ({ out, json, sandbox }) => {
    const project = await withSession(async (session) => {
      const { project } = await session.watch((call) => session.api.openSample(undefined, call));
      if (out === undefined && !json) return project;
      await selectAndReport(session, { project, budget: DEMO_BUDGET }, { out, json });
      return undefined;
    });
    if (project) await openWindow(project, { sandbox });
  });

export async function openWindow(project: string | undefined, terms: { sandbox: boolean }): Promise<void> {
  const place = await placeOf(project);
  const problem = await runWindow(place, terms, interruption());
  if (!problem) return;
  notify(`${problem} Serving the same interface to a browser instead.`);
  await serve(place);
}

async function serve(place: Place, port?: number): Promise<void> {
  // On demand, since the other commands need no server.
  const { startServer } = await import('../server/http-server');
  const labelpick = new Labelpick();
  const server = await startServer(labelpick, port);
  const interrupted = interruption();
  console.log(server.address + placeToHash(place));
  notify('Open that address in a browser on this machine, or through an SSH tunnel. Ctrl+C stops.');
  await once(interrupted, 'abort');
  server.close();
  labelpick.shutDown();
}

/** Fails here, in the terminal, if there is no such project. */
async function placeOf(project: string | undefined): Promise<Place> {
  if (project === undefined) return {};
  return { project: await withSession(({ api }) => api.noteOpened({ project })) };
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port < 0 || port > 65535) throw new InvalidArgumentError('A port is at most 65535.');
  return port;
}
