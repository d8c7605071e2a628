import * as tf from '@tensorflow/tfjs';
import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { seeded } from '../../src/main/compute/random';
import { evaluate } from '../../src/main/compute/tensors';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { ARCHITECTURES } from '../../src/main/selection/dulo/conv-net';
import { fitCoverageModel } from '../../src/main/selection/dulo/coverage-utility';
import { accuracies } from '../../src/main/selection/dulo/proxy-accuracy';
import { sampleUtilities } from '../../src/main/selection/dulo/utility-sampling';
import { examplesOf } from '../../src/main/selection/labels';
import { findStrategy, optionsFor } from '../../src/main/selection/registry';
import { fashionSelection } from '../support/fashion-selection';
import { clouds, SMALL_DULO } from '../support/numbers';
import { pick, selectionOf } from '../support/selections';

const isNative = tf.getBackend() === 'tensorflow';

test.each([
  ['coverage', 300],
  ['deepsets', 600],
])(
  'with %s and %i labels, dulo keeps clear of noise, which is three quarters of the pool',
  async (utilityModel, labeled) => {
    const fits = [];
    const picks = await pick(
      'dulo',
      await fashionSelection({ pool: 2000, noisy: 1500, labeled, budget: { items: 300 } }),
      { options: { utilityModel }, showFit: (fit) => fits.push(fit) },
    );
    expect(picks.filter((index) => index < 1500).length / 300).toBeLessThanOrEqual(0.15);
    expect(fits).toMatchObject([{ poor: false }]);
  },
);

test('the coverage model recovers the kernel, and the worth of damage, that made its scores', () => {
  const random = seeded(0);
  const gaps = (scale) => Float32Array.from(range(20), () => scale * random());
  const splits = range(4).map((split) =>
    range(50).map(() => {
      const [toSound, toDamaged] = [gaps(3 * random()), gaps(3 * random())];
      const covers = toSound.map((gap, i) =>
        Math.max(Math.exp(-gap / 0.4), 0.5 * Math.exp(-toDamaged[i] / 0.4)),
      );
      return { size: 10, toSound, toDamaged, score: split / 10 + mean(covers) / 2 };
    }),
  );
  const { terms, ...model } = fitCoverageModel(splits);
  expect(model).toMatchObject({ damagedWorth: 0.5, explained: expect.closeTo(1) });
  expect(terms).toContainEqual({ width: 0.4, weight: expect.closeTo(1) });
});

test('an option that only DeepSets has implies it, and a batch’s own options can be given again', () => {
  const resolved = (given) => optionsFor(findStrategy('dulo'), given);
  expect(resolved({ proxy: 'cnn', topK: 2, beta: 9 })).toMatchObject({
    utilityModel: 'coverage',
    subsets: 1000,
  });
  expect(resolved({ utilityFeatures: 'principal' })).toMatchObject({
    utilityModel: 'deepsets',
    subsets: 4000,
  });
  expect(resolved(resolved({}))).toEqual(resolved({}));
  expect(() => resolved({ utilityModel: 'coverage', utilityFeatures: 'plain' })).toThrow(
    'Only the utility model DeepSets',
  );
});

test('with β, it picks first among the most uncertain', async () => {
  const selection = selectionOf(clouds(100, 10, 3, 2).features, clouds(45, 10, 3, 1), {
    budget: { items: 30 },
  });
  const filtered = await pick('dulo', selection, { options: { subsets: 20, beta: 30 } });
  const uncertain = await pick('margin', selection);
  expect(filtered).not.toEqual(uncertain);
  expect(filtered.toSorted()).toEqual(uncertain.toSorted());
});

test('top-k accuracy counts the true class among the k best', async () => {
  // The true classes come first, second and third.
  const logits = [
    [3, 2, 1],
    [3, 2, 1],
    [3, 2, 1],
  ];
  const examples = { targets: [[0], [1], [2]], classCount: 3 };
  for (const k of [1, 2])
    expect((await evaluate(() => accuracies(tf.tensor2d(logits), examples, k))).data[0]).toBeCloseTo(k / 3);
});

if (isNative) {
  test.each(['cnn', 'lenet'])('%s proxies learn, and leak no tensor', async (name) => {
    const { labeled, images } = await fashionSelection({ pool: 1, labeled: 160 });
    const examples = await examplesOf(labeled);
    const before = tf.memory().numTensors;
    const data = {
      train: takeExamples(examples, range(60)),
      corrupted: takeExamples(examples, []).features,
      validation: takeExamples(examples, range(60, 160)),
      network: { architecture: ARCHITECTURES[name], image: images.shape },
    };
    const samples = await sampleUtilities(
      data,
      { ...SMALL_DULO.sampling, count: 2, smallest: 50, corruptedShare: 0, repeatedShare: 0 },
      seeded(0),
      createWork(),
    );
    expect(mean(samples, ({ score }) => score)).toBeGreaterThan(0.4);
    expect(tf.memory().numTensors).toBe(before);
  });

  test('it ranks by LeNet features', async () => {
    const selection = await fashionSelection({
      pool: 50,
      labeled: 60,
      options: { subsets: 20, utilityFeatures: 'lenet' },
    });
    expect(new Set(await pick('dulo-paper', selection)).size).toBe(50);
  });
} else {
  test.each([{ proxy: 'cnn' }, { utilityFeatures: 'lenet' }])('%o says what to set up', async (options) => {
    await expect(pick('dulo', await fashionSelection({ pool: 5, labeled: 60, options }))).rejects.toThrow(
      expect.objectContaining({ remedy: 'setUpTensorflow' }),
    );
  });
}
