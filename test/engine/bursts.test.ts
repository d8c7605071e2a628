import { join } from 'node:path';
import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { framesOfThings } from '../support/bursts';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { rowsProject } from '../support/rows-project';

const engine = startEngine();
const json = async (...args) => JSON.parse((await engine.cli([...args, '--json'])).stdout);
const FRAMES = 5;
const thingOf = (path) => Math.floor(parseInt(path) / FRAMES);
const inBursts = () => rowsProject(engine, { labeled: 80 * FRAMES, examples: framesOfThings(400, FRAMES) });

test('the accuracy is that on things that were never seen, with and without a test sample', async () => {
  const { project, call, send, answer, predictions, truthOf } = await inBursts();
  expect((await json('health', project)).bursts).toEqual({ images: 2000, groups: 400 });
  async function onUnseen(seen) {
    const rows = (await predictions()).filter(({ path }) => thingOf(path) >= 80 && !seen.has(thingOf(path)));
    return mean(rows, ({ path, predicted }) => predicted === truthOf(path));
  }

  const [first, truth] = [await call('evaluate'), await onUnseen(new Set())];
  expect(truth).toBeLessThan(0.7);
  expect([first.low < truth, truth < first.high]).toEqual([true, true]);
  // As wide as for 80 things, and not for 400 images.
  expect(first.high - first.low).toBeGreaterThan(0.14);

  const { picks, notes } = await call('select', { strategy: 'random', budget: 260, testSample: 60 });
  expect(notes.join()).toContain('no batch takes any more of their 300 images');
  const [test, train] = ['test', 'train'].map(
    (wanted) => new Set(picks.flatMap(({ role, path }) => (role === wanted ? thingOf(path) : []))),
  );
  expect([test.size, [...test].filter((thing) => thing < 80 || train.has(thing))]).toEqual([60, []]);
  await answer(await send());
  const [second, later] = [await call('evaluate'), await onUnseen(train)];
  expect([second.basis, second.low < later, later < second.high]).toEqual(['test', true, true]);

  // No later batch takes from those bursts, and a label that comes all the same trains nothing.
  const next = await call('select', { strategy: 'random', budget: 1000 });
  expect(next.picks.filter(({ path }) => test.has(thingOf(path)))).toEqual([]);
  await answer([...test].flatMap((thing) => range(FRAMES).map((frame) => `${FRAMES * thing + frame}.jpg`)));
  expect(await call('evaluate')).toMatchObject({ labels: second.labels, accuracy: second.accuracy });
  // The audit's promise is about this pool, so it covers all of it.
  expect((await call('draftAudit', { dryRun: true })).covers).toBe((await json('status', project)).pool);
});

test("Burst is an attribute, and the user's own column takes its place", async () => {
  const { project, call } = await inBursts();
  const { picks } = await call('select', {
    strategy: 'random',
    budget: 300,
    caps: [{ column: 'burst', most: 1 }],
  });
  expect(new Set(picks.slice(0, 300).map(({ path }) => thingOf(path))).size).toBe(300);

  const table = (valueOf) =>
    write(
      join(newFolder(), 'own.csv'),
      ['path,Burst', ...range(2000).map((row) => `${row}.jpg,${valueOf(row)}`)].join('\n'),
    );
  await call('add', { metadata: [table(() => 'yes')] });
  expect((await json('health', project)).bursts.groups).toBe(400);
  await call('add', { metadata: [table((row) => `visit ${Math.floor(row / 20)}`)] });
  expect((await json('health', project)).bursts.groups).toBe(100);
});

test('a cancelled test sample frees its bursts, and the last burst is never given up', async () => {
  const { call, send } = await rowsProject(engine, {
    labeled: 45 * FRAMES,
    examples: framesOfThings(48, FRAMES),
  });
  const select = (request) => call('select', { strategy: 'random', ...request });
  await expect(select({ budget: 14, testSample: 12 })).rejects.toThrow('room for 10 images');
  const { id } = await select({ budget: 10, testSample: 6 });
  await send();
  await expect(select({ budget: 2 })).rejects.toThrow('Only 1 image can be picked');
  await call('cancelBatch', { batch: id });
  expect((await select({ budget: 15 })).budget).toBe(15);
});
