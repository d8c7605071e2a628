import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { startEngine } from '../support/engine';
import { newFolder, write, writeDataset } from '../support/files';

const { api, run } = startEngine();
const TRAINING_FOR = {
  coverage: ['Training small models on subsets'],
  deepsets: ['Training small models on subsets', 'Learning what makes a set useful'],
};
const paths = ({ picks }) => picks.map(({ path }) => path);

describe.each(Object.entries(TRAINING_FOR))('one project with dulo, by %s', (utilityModel, TRAINING) => {
  const trained = () => TRAINING_FOR.deepsets.filter((stage) => run.stages.has(stage));
  let inputs, project, first;
  const select = ({ strategy = 'dulo', ...request } = {}) =>
    run(
      api.select({
        project,
        strategy,
        options: strategy === 'dulo' ? { utilityModel, subsets: 200 } : {},
        budget: 20,
        ...request,
      }),
    );
  beforeAll(async () => {
    inputs = await writeDataset(newFolder(), { pool: 700, labeled: 50 });
    ({ project } = await run(api.add(inputs)));
    first = await select();
    expect(trained()).toEqual(TRAINING);
  });

  test('a budget within the horizon computes nothing', async () => {
    expect(first.horizon).toBe(520);
    expect(await select({ budget: 520 })).toEqual({
      ...first,
      asked: 520,
      budget: 520,
      suggestedTestSample: 104,
    });
    expect([...run.stages]).toEqual([]);
    await api.moveBudget({ project, budget: 3 });
    expect(await api.draft({ project })).toEqual({ ...first, asked: 3, budget: 3, suggestedTestSample: 1 });
    await expect(api.moveBudget({ project, budget: 521 })).rejects.toThrow('does not reach');
  });

  test('a larger budget extends the ranking without changing its prefix', async () => {
    const longer = await select({ budget: 700 });
    expect(paths(longer).slice(0, 520)).toEqual(paths(first));
    expect(trained()).toEqual([]);
  });

  test('a new block size ranks again without training', async () => {
    expect(paths(await select({ blockSize: 100 }))).not.toEqual(paths(first));
    expect(trained()).toEqual([]);
  });

  test('without the cache, the same batch is made again', async () => {
    for (const ending of ['', '-wal', '-shm']) rmSync(join(project, `cache.db${ending}`), { force: true });
    expect(paths(await select())).toEqual(paths(first));
    expect(trained()).toEqual(TRAINING);
  });

  test('a change to the pool ranks again, and only a change to the labels trains again', async () => {
    rmSync(join(inputs.pool, first.picks[0].path));
    expect((await run(api.add({ project }))).batches[0].stale).toBe(true);
    expect(paths(await select())).not.toContain(first.picks[0].path);
    expect(trained()).toEqual([]);

    await run(
      api.add({
        project,
        labels: write(join(inputs.folder, 'one.csv'), `path,label\n${first.picks[1].path},coat`),
      }),
    );
    expect(paths(await select())).not.toContain(first.picks[1].path);
    expect(trained()).toEqual(TRAINING);
  });

  test('a cancelled selection leaves the last draft, and the project free', async () => {
    const before = await api.draft({ project });
    const controller = new AbortController();
    const started = api.select(
      { project, strategy: 'dulo', budget: 5, seed: 9 },
      { signal: controller.signal },
    );
    await expect(finish(started, ({ stage }) => stage === TRAINING[0] && controller.abort())).rejects.toThrow(
      'aborted',
    );
    expect(await api.draft({ project })).toEqual(before);
    expect(await select({ strategy: 'random' })).toMatchObject({ settings: { strategy: 'random' } });
  });
});

test('an exact copy comes after everything else', async () => {
  const { project, pool } = await writeDataset(newFolder(), { pool: 10, labeled: 0 });
  copyFileSync(join(pool, '3.png'), join(pool, 'copy.png'));
  await run(api.add({ project, pool }));
  expect(paths(await run(api.select({ project, strategy: 'random', budget: 11 }))).at(-1)).toBe('copy.png');
});

test.each([
  [{ budget: 0 }, 'The budget must be a whole number, 1 or more.'],
  [{ budget: 11 }, 'The budget is 11 images, but the pool has only 10.'],
  [{ blockSize: 0 }, 'The block size must be a whole number, 1 or more.'],
  [{ strategy: 'best' }, 'There is no strategy "best".'],
  [{ strategy: 'dulo' }, 'DULO needs at least 40 different labeled images, and this project has 12.'],
])('%o is refused', async (request, message) => {
  const inputs = await writeDataset(newFolder(), { pool: 10, labeled: 12 });
  await run(api.add(inputs));
  await expect(run(api.select({ project: inputs.project, budget: 5, ...request }))).rejects.toThrow(message);
  expect(await api.status(inputs)).toMatchObject({ labeled: 12, batches: [] });
});

test('selecting in a project that does not exist makes none', async () => {
  const project = join(newFolder(), 'none.labelpick');
  await expect(run(api.select({ project, budget: 1 }))).rejects.toThrow('There is no project');
  expect(existsSync(project)).toBe(false);
});
