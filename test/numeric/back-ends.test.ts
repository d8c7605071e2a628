import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { expect, test } from 'vitest';
import { createWork } from '../../src/main/common/work';
import { startBackend } from '../../src/main/compute/backend';
import { seeded } from '../../src/main/compute/random';
import { scoreLogisticProxies } from '../../src/main/learning/logistic-proxies';
import { fitPrincipalComponents } from '../../src/main/learning/principal-components';
import { sampleSubsets } from '../../src/main/learning/subsets';
import { UtilityPredictor } from '../../src/main/learning/utility-model';
import { trainUtilityModel } from '../../src/main/learning/utility-training';
import { clouds, largestDifference, SMALL_DULO } from '../support/numbers';

const train = clouds(60, 8, 3, 1);
const subsets = sampleSubsets(
  train.classes,
  { ...SMALL_DULO.sampling, count: 60, corruptedShare: 0 },
  seeded(1),
);

async function results() {
  const samples = subsets.map((subset) => ({ subset, score: subset.length / 60 }));
  const predictor = new UtilityPredictor(
    await trainUtilityModel(train.features, samples, SMALL_DULO.training, seeded(2), createWork()),
  );
  const utilities = await predictor.utilities(await predictor.embed(train.features), [30]);
  predictor.dispose();
  return {
    utilities,
    scores: await scoreLogisticProxies(train, subsets, clouds(200, 8, 3, 2), createWork()),
    axes: (await fitPrincipalComponents(train.features, 3, seeded(3))).axes.data,
  };
}

test('the back end in use is the one that is reported', async () => {
  expect((await startBackend()).name).toBe(process.env.LABELPICK_BACKEND);
  expect(tf.getBackend()).toBe(process.env.LABELPICK_BACKEND);
});

test("it agrees with wasm, and with TensorFlow.js's plain JavaScript", async () => {
  const own = await results();
  for (const other of ['wasm', 'cpu']) {
    expect(await tf.setBackend(other)).toBe(true);
    const theirs = await results();
    expect(largestDifference(own.axes, theirs.axes)).toBeLessThan(1e-3);
    expect(largestDifference(own.scores, theirs.scores)).toBeLessThan(1.5 / 200);
    expect(largestDifference(own.utilities, theirs.utilities)).toBeLessThan(1e-3);
  }
});
