// What every strategy promises.
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { takeRows } from '../../src/main/compute/matrix';
import { STRATEGIES, findStrategy } from '../../src/main/selection/registry';
import { clouds } from '../support/numbers';
import { pick, selectionOf } from '../support/selections';

const POOL = 130;
const labeled = { ...clouds(45, 10, 3, 1), names: ['a', 'b', 'c'] };
const pool = clouds(POOL, 10, 3, 2).features;
const CASES = [
  ...STRATEGIES.map(({ name, defaults }) => [name, 'subsets' in defaults ? { subsets: 20 } : {}]),
  ['auto', { aim: 'pool' }],
  ['auto', { aim: 'rare' }],
  ['auto', { want: ['b'] }],
  ['dulo', { subsets: 20, utilityModel: 'deepsets' }],
  ['dulo', { subsets: 20, beta: 30, topK: 2 }],
  ['facility', { solver: 'knapsack' }],
];

describe.each(CASES)('%s %o', (name, options) => {
  const rank = (items, overrides = {}, features = pool) =>
    pick(name, selectionOf(features, labeled), { options, blockSize: 60, budget: { items }, ...overrides });

  test('any budget gets that many different items, and the same ones again', async () => {
    const whole = await rank(POOL);
    expect(whole.toSorted((a, b) => a - b)).toEqual(range(POOL));
    expect(await rank(POOL)).toEqual(whole);
    for (const budget of [1, 57]) {
      const batch = await rank(budget);
      expect(new Set(batch).size).toBe(budget);
      if (findStrategy(name).isNested(options)) expect(batch).toEqual(whole.slice(0, budget));
    }
  });

  test('it ranks a pool of one, and one of copies', async () => {
    expect(await rank(1, {}, takeRows(pool, [0]))).toEqual([0]);
    expect((await rank(4, {}, takeRows(labeled.features, [0, 0, 0, 0]))).toSorted()).toEqual(range(4));
  });

  test('it does without a class that no label has', async () => {
    const selection = selectionOf(pool, { ...labeled, classCount: 4 });
    expect(new Set(await pick(name, selection, { options, budget: { items: 5 } })).size).toBe(5);
  });

  test('it can be cancelled in any stage, and leaks no tensor', async () => {
    const before = tf.memory().numTensors;
    const stages = new Set();
    await rank(10, { work: createWork(({ stage }) => stages.add(stage)) });
    expect(tf.memory().numTensors).toBe(before);

    for (const last of stages) {
      const controller = new AbortController();
      const work = createWork(
        ({ stage }) => stage === last && controller.abort(new Error('Stop.')),
        controller.signal,
      );
      await expect(rank(10, { work }), last).rejects.toThrow('Stop.');
      expect(tf.memory().numTensors, last).toBe(before);
    }
  });
});

describe('with no labels', () => {
  const unlabeled = selectionOf(pool, clouds(0, 10, 0, 1), { budget: { items: 20 } });

  test.each([
    ['auto', 1],
    ['facility', 1],
    ['kcenter', 0],
    ['maxherding', 0],
    ['typiclust', 0],
    ['random', 0],
  ])('%s ranks, with %i notes', async (name, count) => {
    const notes = [];
    expect(new Set(await pick(name, unlabeled, { note: (note) => notes.push(note.text ?? note) })).size).toBe(
      20,
    );
    expect(notes).toEqual(Array(count).fill(expect.stringContaining('labels')));
  });

  test.each(['dulo', 'dulo-paper', 'fass', 'badge', 'glister', 'margin', 'herding'])(
    '%s says what it needs',
    async (name) => {
      await expect(pick(name, unlabeled)).rejects.toThrow(/needs at least .* Add labels/);
    },
  );
});
