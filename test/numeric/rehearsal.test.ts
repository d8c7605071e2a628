import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gainOf } from '../../src/main/analysis/rehearsal/interval';
import { partition, knowableRows, withCopies } from '../../src/main/analysis/rehearsal/partition';
import { rehearse } from '../../src/main/analysis/rehearsal/rehearse';
import { createWork } from '../../src/main/common/control/work';
import { perRow } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { findStrategy } from '../../src/main/selection/registry';
import { learner } from '../../src/tasks/classes/learning';
import { metric } from '../../src/tasks/classes/metric';
import { clouds } from '../support/numbers';

const strategyOf = (name, strategy) => ({ ...findStrategy('random'), name, load: async () => strategy });

test('the interval is that of the corrected resampled t-test, widened for several comparisons', () => {
  // Variance 2.5; the error is √(2.5 · (1/5 + 0.2/0.8)) = 1.0607, and t(0.975, 4) = 2.7764.
  expect(gainOf([1, 2, 3, 4, 5], 0.2, 1)).toEqual({
    gain: 3,
    low: expect.closeTo(0.055),
    high: expect.closeTo(5.945),
    verdict: 'better',
  });
  expect(gainOf([1, 2, 3, 4, 5], 0.2, 3).verdict).toBe('tie');
  expect(gainOf([-1, -2, -3, -4, -5], 0.2, 1).verdict).toBe('worse');
  expect(gainOf([0, 0, 0], 0.2, 1).verdict).toBe('tie');
});

test('each label plays one part, and every class plays them all', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 5, max: 40 }), { minLength: 2, maxLength: 6 }),
      fc.nat(),
      (sizes, seed) => {
        const targets = sizes.flatMap((size, k) => Array(size).fill([k]));
        const parts = Object.values(partition(targets, knowableRows(targets, seeded(seed)), seeded(seed, 1)));
        expect(parts.flat().sort((a, b) => a - b)).toEqual(range(targets.length));
        for (const rows of parts) expect(new Set(rows.map((row) => targets[row][0])).size).toBe(sizes.length);
      },
    ),
  );
});

test('copies take their share of the hidden images', () => {
  const rows = withCopies(range(100), { share: 0.4, perOriginal: 10 }, seeded(0));
  expect([rows.length, new Set(rows).size]).toEqual([100, 60]);
});

test('a strategy is shown the known labels alone, and a pool whose order tells nothing', async () => {
  const examples = clouds(200, 8, 2, 1);
  const rowsOf = (features) => [...perRow(features, ([first]) => examples.features.data.indexOf(first) / 8)];
  const seen = [];
  const spy = strategyOf('spy', async ({ labeled, pool, ...rest }) => {
    const [known, hidden] = [rowsOf(await labeled.features()), rowsOf(await pool.features())];
    seen.push({ labeled, pool, known, hidden, rest });
    return hidden.map((_, index) => ({ index }));
  });
  await rehearse({ examples, learner, metric }, [spy], 0, createWork());

  expect(seen).toHaveLength(36);
  for (const { labeled, pool, known, hidden } of seen) {
    expect(labeled.targets).toEqual(known.map((row) => examples.targets[row]));
    expect(Object.keys(pool)).toEqual(['size', 'features']);
    expect(hidden.filter((row) => known.includes(row))).toEqual([]);
    expect(new Set(hidden.slice(0, 20).map((row) => examples.targets[row][0])).size).toBe(2);
  }
});

test('a strategy that avoids ruined images wins, one that seeks them does not, and no tensor is left', async () => {
  const examples = clouds(600, 64, 20, 2);
  // Most hidden images look like another class's.
  const isRuined = (row) => Math.floor(row / 20) % 4 > 0;
  const spoiled = {
    ...examples.features,
    data: examples.features.data.map((value, i) => (isRuined(Math.floor(i / 64)) ? -value : value)),
  };
  const sound = new Set(perRow(examples.features, ([first]) => first));
  const preferring =
    (wantsSound) =>
    async ({ pool }) => {
      const isWanted = perRow(await pool.features(), ([first]) => Number(sound.has(first) === wantsSound));
      return range(pool.size)
        .sort((a, b) => isWanted[b] - isWanted[a])
        .map((index) => ({ index }));
    };
  const before = tf.memory().numTensors;
  const { strategies } = await rehearse(
    { examples, spoiled, learner, metric },
    [strategyOf('careful', preferring(true)), strategyOf('careless', preferring(false))],
    0,
    createWork(),
  );
  expect(strategies[0].verdict).toBe('better');
  expect(strategies[1].gain).toBeLessThan(0);
  expect(tf.memory().numTensors).toBe(before);
});
