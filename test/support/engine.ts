import { afterAll } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { Labelpick } from '../../src/main/api/labelpick';
import { spell, spellAll } from '../../src/main/api/spelling';
import { Workers } from '../../src/main/worker/workers';

/** Every item that the window would show. */
export async function imagesIn(api, project) {
  const { ids } = await api.catalogue({ project });
  return api.images({ project, ids: [...new Int32Array(await ids.arrayBuffer())] });
}

/** Each label, by its image's path. */
export async function labelsIn(api, project) {
  const labels = new Map((await api.marks({ project })).labels);
  const images = await api.images({ project, ids: [...labels.keys()] });
  return Object.fromEntries(images.map(({ id, path }) => [path, labels.get(id)]));
}

/** With its messages as a script reads them. A job that has only started is left as it is. */
function spelled(answer) {
  return answer.then(
    (value) => (value?.[Symbol.asyncIterator] ? value : spellAll(value)),
    (error) => Promise.reject(error?.data ? Object.assign(error, { message: spell(error.data) }) : error),
  );
}

/** Test files share one engine, since a new worker takes a second or two to load what it needs. */
const labelpick = new Labelpick();
const { engine } = labelpick.context;
const { workers } = engine;

// A worker keeps the environment that it started in, so it gives way when a test changes that.
let startedIn;
workers.run = (...routine) => {
  const now = JSON.stringify(
    Object.entries(process.env).filter(([name]) => /^(LABELPICK_|PATH$)/.test(name)),
  );
  if (now !== startedIn) workers.dismissWaiting();
  startedIn = now;
  return Workers.prototype.run.apply(workers, routine);
};

function closeAllButWaitingWorker() {
  const { waiting, all } = workers;
  all.delete(waiting);
  labelpick.close();
  if (waiting) all.add((workers.waiting = waiting));
}

/** A real engine for a test file. `run` takes a job to its end, and notes its stages in `run.stages`. `cli` runs a command. */
export function startEngine() {
  afterAll(closeAllButWaitingWorker);
  const run = (started) => {
    run.stages = new Set();
    return spelled(finish(started, ({ stage }) => run.stages.add(stage)));
  };
  const cli = async (args) => (await import('./cli-here')).labelpickHere(engine, args);
  const routes = Object.keys(labelpick.router);
  const api = Object.fromEntries(
    routes.map((name) => [name, (...call) => spelled(labelpick.api[name](...call))]),
  );
  return { labelpick, engine, run, cli, api };
}
