import { createRouterClient } from '@orpc/server';
import { afterAll } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { Engine } from '../../src/main/api/engine';
import { router } from '../../src/main/api/router';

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
