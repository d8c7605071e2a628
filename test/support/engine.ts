import { createRouterClient } from '@orpc/server';
import { afterAll } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { Engine } from '../../src/main/api/engine';
import { router } from '../../src/main/api/router';

/** Every item that the window would show. */
export async function imagesIn(api, project) {
  const { ids } = await api.catalogue({ project });
  return api.images({ project, ids: [...new Int32Array(await ids.arrayBuffer())] });
}

/** A real engine for a test file. `run` takes a job to its end, and notes its stages in `run.stages`. */
export function startEngine() {
  const engine = new Engine();
  afterAll(() => engine.close());
  const run = (started) => {
    run.stages = new Set();
    return finish(started, ({ stage }) => run.stages.add(stage));
  };
  return { engine, run, api: createRouterClient(router, { context: { engine } }) };
}
