import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { createWork } from '../../src/main/common/work';
import { createDulo, dulo } from '../../src/main/selection/dulo';
import { random } from '../../src/main/selection/random';
import { takePicks } from '../../src/main/selection/take-picks';
import { fashionSelection, SMALL_DULO } from '../support/numbers';

async function rank(strategy, budget, options = {}) {
  const selection = await fashionSelection({ pool: 150, labeled: 80, blockSize: 60, ...options });
  return (await takePicks(await strategy.prepare(selection), budget, selection.work)).map(
    ({ index }) => index,
  );
}

describe.each([
  ['dulo', createDulo(SMALL_DULO)],
  ['random', random],
])('%s', (_name, strategy) => {
  test('ranks the whole pool, each item once, and a smaller budget is a prefix', async () => {
    const whole = await rank(strategy, 150);
    expect(whole.toSorted((a, b) => a - b)).toEqual(range(150));
    expect(await rank(strategy, 7)).toEqual(whole.slice(0, 7));
    expect(await rank(strategy, 150, { seed: 1 })).not.toEqual(whole);
  });

  test('ranks a pool of one', async () => {
    expect(await rank(strategy, 1, { pool: 1 })).toEqual([0]);
  });

  test('leaks no tensor, whether it finishes or is cancelled in any stage', async () => {
    const before = tf.memory().numTensors;
    const stages = new Set();
    await rank(strategy, 10, { work: createWork(({ stage }) => stages.add(stage)) });
    expect(tf.memory().numTensors).toBe(before);

    for (const last of stages) {
      const controller = new AbortController();
      const work = createWork(
        ({ stage }) => stage === last && controller.abort(new Error('Stop.')),
        controller.signal,
      );
      await expect(rank(strategy, 10, { work })).rejects.toThrow('Stop.');
      expect(tf.memory().numTensors, last).toBe(before);
    }
  });
});

test('dulo keeps clear of noise, which is three quarters of the pool', async () => {
  const picks = await rank(dulo, 300, { pool: 2000, noisy: 1500, labeled: 600, blockSize: 2000 });
  expect(picks.filter((index) => index < 1500).length / 300).toBeLessThanOrEqual(0.15);
});
