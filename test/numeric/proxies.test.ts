import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { rowOf } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { PENALTY } from '../../src/main/learning/linear/softmax-regression';
import { INTERCEPT_FEATURE, scoreLogisticProxies } from '../../src/main/selection/dulo/logistic-proxies';
import { sampleSubsets } from '../../src/main/selection/dulo/subsets';
import { clouds, largestDifference, meanDifference } from '../support/numbers';

const train = clouds(90, 12, 3, 1);
const validation = clouds(300, 12, 3, 2);
const settings = {
  count: 130,
  smallest: 6,
  concentration: [0.3, 100],
  corruptedShare: 0,
  repeatedShare: 0.3,
};
const subsets = sampleSubsets(train.targets, settings, seeded(3));

/** The same objective, minimised for one subset by plain gradient descent in double precision. */
function exactScore(train, subset, validation) {
  const input = (examples, row) => [...rowOf(examples.features, row), INTERCEPT_FEATURE];
  const logits = (weights, x) => weights.map((w) => w.reduce((sum, value, i) => sum + value * x[i], 0));
  const examples = Array.from(subset, (row) => [input(train, row), train.targets[row][0]]);
  let weights = range(train.classCount).map(() => new Array(13).fill(0));
  for (let steepest = Infinity; steepest > 1e-4;) {
    const gradient = weights.map((w) => w.map((value) => PENALTY * value));
    for (const [x, label] of examples) {
      const odds = logits(weights, x).map((logit) => Math.exp(logit));
      const total = odds.reduce((sum, value) => sum + value);
      for (let k = 0; k < odds.length; k++) {
        const error = odds[k] / total - Number(label === k);
        for (let i = 0; i < x.length; i++) gradient[k][i] += x[i] * error;
      }
    }
    weights = weights.map((w, k) => w.map((value, i) => value - (2 / subset.length) * gradient[k][i]));
    steepest = Math.max(...gradient.map((row) => Math.max(...row.map(Math.abs))));
  }
  return mean(range(300), (row) => {
    const scores = logits(weights, input(validation, row));
    // Classes that a subset lacks tie with each other, and a tie is not right.
    return Number(scores.filter((score) => score >= scores[validation.targets[row][0]]).length === 1);
  });
}

test('a proxy scores the same in a batch as alone', async () => {
  const together = await scoreLogisticProxies(train, subsets, validation, createWork());
  const sample = range(0, subsets.length, 8);
  const alone = [];
  for (const index of sample)
    alone.push(...(await scoreLogisticProxies(train, [subsets[index]], validation, createWork())));
  expect(
    largestDifference(
      alone,
      sample.map((index) => together[index]),
    ),
  ).toBeLessThan(1.5 / 300);
});

test.each([2, 3, 8])(
  'with %i classes, batched proxies converge to exact one-by-one fits, and their few steps come within a point',
  async (classCount) => {
    const [train, validation] = [clouds(90, 12, classCount, 1), clouds(300, 12, classCount, 2)];
    const few = sampleSubsets(
      train.targets,
      { ...settings, count: 24, smallest: classCount, concentration: [0.3, 10] },
      seeded(3),
    );
    const exact = few.map((subset) => exactScore(train, subset, validation));
    expect(Math.max(...exact) - Math.min(...exact)).toBeGreaterThan(0.2);
    const converged = await scoreLogisticProxies(train, few, validation, createWork(), { steps: 300 });
    expect(largestDifference(converged, exact)).toBeLessThan(1.5 / 300);
    expect(
      meanDifference(await scoreLogisticProxies(train, few, validation, createWork()), exact),
    ).toBeLessThan(0.01);
  },
);
