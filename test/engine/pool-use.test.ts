import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { rowOf } from '../../src/main/compute/matrix';
import { unlabeledSample } from '../../src/main/store/catalogue';
import { startEngine } from '../support/engine';
import { clouds } from '../support/numbers';
import { rowsProject } from '../support/rows-project';

const started = startEngine();
const { engine, cli } = started;

test('the model learns nothing from a test sample, before its labels come or after', async () => {
  const { project, call, ask, send, answer } = await rowsProject(started, { pool: 120 });
  await call('select', { budget: 40, testSample: 30, strategy: 'random' });
  const tested = (await ask('draft')).picks.flatMap(({ role, path }) => (role === 'test' ? path : []));
  const sampled = () => unlabeledSample(engine.open(project).db, 1000).map(({ path }) => path);
  const sent = await send();
  expect([tested.length, sampled().length]).toEqual([30, 90]);
  expect(sampled().filter((path) => tested.includes(path))).toEqual([]);
  await answer(sent);
  expect(sampled()).toHaveLength(80);
});

test('one command excludes what is far from every label, and undo brings it back', async () => {
  const examples = clouds(360, 20, 3, 0);
  for (const row of range(260, 360)) rowOf(examples.features, row)[0] += 4;
  const { project, ask } = await rowsProject(started, { examples });
  expect((await cli(['health', project])).stdout).toContain('Cluster 1, far from every label');
  expect((await cli(['health', project, '--exclude-clusters', '99'])).stderr).toContain('Give their numbers');
  await cli(['health', project, '--exclude-clusters', 'all']);
  expect((await ask('status')).excluded).toBeGreaterThan(90);
  await cli(['undo', project]);
  expect((await ask('status')).excluded).toBe(0);
});
