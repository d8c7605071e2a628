import * as tf from '@tensorflow/tfjs';
import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inverseCholesky } from '../../src/main/compute/cholesky';
import { nonNegativeLeastSquares } from '../../src/main/compute/decompositions';
import { directionsOf, dot, fromRows, perRow, rowOf, takeRows } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { splitByClass } from '../../src/main/learning/examples/split';
import { fitKernel, leftOutScores, mapScores } from '../../src/main/learning/heads/kernel-classifier';
import { fitClassHead } from '../../src/tasks/classes/learning/head';
import { fitTagHead } from '../../src/tasks/tags/learning/head';
import { metric as f1 } from '../../src/tasks/tags/metric';
import { clouds, largestDifference, meanDifference, randomMatrix, taggedRows } from '../support/numbers';

const products = (a, b) =>
  fromRows(range(a.rows).map((row) => perRow(b, (other) => dot(rowOf(a, row), other))));

test('a class is halved even if it has more labels than a call has room for arguments', () => {
  const targets = range(400_001).map(() => [0]);
  const { train, validation } = splitByClass(targets, Infinity, seeded(0));
  expect([train.length, validation.length]).toEqual([200_001, 200_000]);
});

test('the inverse Cholesky factor whitens its matrix, even a singular one', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 130 }), fc.nat(), async (size, seed) => {
      const points = directionsOf(randomMatrix(size, 20, seed), new Float32Array(20));
      const gram = products(points, points);
      const inverse = await inverseCholesky(gram, 0.01);
      const ridged = { ...gram, data: gram.data.map((value, i) => value + (i % (size + 1) ? 0 : 0.01)) };
      const identity = gram.data.map((_, i) => Number(i % (size + 1) === 0));
      expect(largestDifference(products(products(inverse, ridged), inverse).data, identity)).toBeLessThan(
        2e-3,
      );
    }),
    { numRuns: 8 },
  );
});

test('least squares finds weights that are not negative, and drops one that would be', () => {
  const inputs = randomMatrix(200, 3, 1);
  const fit = (weights) => nonNegativeLeastSquares(inputs, [...perRow(inputs, (row) => dot(row, weights))]);
  expect(fit([2, 0, 0.5])).toEqual([2, 0, 0.5].map((weight) => expect.closeTo(weight)));
  expect(fit([2, -1, 0.5])).toEqual([expect.closeTo(2, 0), 0, expect.closeTo(0.5, 0)]);
});

test("an example's score when left out is that of a classifier which never saw it", async () => {
  const [examples, centre] = [clouds(90, 12, 3, 1), new Float32Array(12)];
  const { classifier: whole } = await fitKernel(examples, centre, seeded(0));
  const { classifier: others } = await fitKernel(takeExamples(examples, range(1, 90)), centre, seeded(0));
  const first = takeRows(examples.features, [0]);
  const { data: honest } = await mapScores(others, first);
  expect(meanDifference((await leftOutScores(whole, examples, [0])).data, honest)).toBeLessThan(0.02);
  expect(meanDifference((await mapScores(whole, first)).data, honest)).toBeGreaterThan(0.1);
});

async function guessesOn(pool, examples) {
  const head = await fitClassHead(examples, {
    steering: { centre: new Float32Array(pool.columns), random: seeded(0) },
  });
  const weights = new Float32Array(pool.rows).fill(1);
  return (await head.guess({ features: pool, weights, sample: range(pool.rows) })).classes[0];
}

test('a class of one mistyped label does not take over the pool', async () => {
  const examples = clouds(90, 12, 3, 1);
  const likeliest = await guessesOn(clouds(600, 12, 3, 2).features, {
    ...examples,
    targets: examples.targets.with(0, [3]),
    classCount: 4,
  });
  expect(mean(likeliest, (k) => Number(k === 3))).toBeLessThan(0.02);
});

test('it finds that one class fills a pool, though its labels are even', async () => {
  const { features } = clouds(900, 12, 3, 2);
  const likeliest = await guessesOn(takeRows(features, range(0, 900, 3)), clouds(150, 12, 3, 1));
  expect(mean(likeliest, (k) => Number(k === 0))).toBeGreaterThan(0.9);
});

describe('the head of tags', () => {
  const SHARES = [0.9, 0.4, 0.2, 0.04];

  test('finds a rare tag that seldom scores a half, is as confident as it is right, and leaves no tensor', async () => {
    const before = tf.memory().numTensors;
    const [head, pool] = [
      await fitTagHead(taggedRows(300, SHARES, 1, 1.8)),
      taggedRows(3000, SHARES, 2, 1.8),
    ];
    const { targets, confidences, scores } = await head.predict(pool.features);
    const rare = range(3000).filter((row) => pool.targets[row].includes(3));
    const found = mean(rare, (row) => targets[row].includes(3));
    expect(found).toBeGreaterThan(mean(rare, (row) => rowOf(scores, row)[3] >= 0.5) + 0.3);
    const credit = mean(targets, (given, row) => f1.credit(pool.targets[row], given));
    expect(credit).toBeLessThan(0.92);
    expect(Math.abs(mean(confidences) - credit)).toBeLessThan(0.03);
    expect(tf.memory().numTensors).toBe(before);
  });

  test('suspects a tag that was left off or put on by mistake, and not one that is only rare', async () => {
    const examples = taggedRows(300, SHARES, 1);
    const [lacking, surplus] = [true, false].map((has) =>
      examples.targets.findIndex((tags) => tags.includes(1) === has),
    );
    const targets = examples.targets.map((tags, row) => {
      if (row === lacking) return tags.filter((tag) => tag !== 1);
      // Nothing in the features tells of the last tag.
      return [...tags, ...(row === surplus ? [1] : []), ...(row % 100 === 99 ? [4] : [])];
    });
    const head = await fitTagHead({ ...examples, targets, classCount: 5 });
    const { suspicions } = await head.guessExamples(range(300));
    expect(range(300).filter((row) => suspicions[row] > 1.5)).toEqual(
      [lacking, surplus].sort((a, b) => a - b),
    );
  });
});
