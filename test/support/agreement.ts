// What the back ends must agree on.
import { expect } from 'vitest';
import { createWork } from '../../src/main/common/control/work';
import { seeded } from '../../src/main/compute/random';
import { fitPrincipalComponents } from '../../src/main/learning/geometry/principal-components';
import { scoreLogisticProxies } from '../../src/main/selection/dulo/logistic-proxies';
import { sampleSubsets } from '../../src/main/selection/dulo/subsets';
import { UtilityPredictor } from '../../src/main/selection/dulo/utility-model';
import { trainUtilityModel } from '../../src/main/selection/dulo/utility-training';
import { clouds, largestDifference, SMALL_DULO } from './numbers';

const train = clouds(60, 8, 3, 1);
const subsets = sampleSubsets(
  train.classes,
  { ...SMALL_DULO.sampling, count: 60, corruptedShare: 0 },
  seeded(1),
);

export async function backEndResults() {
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

/** Results that are empty, or all alike, would agree too. */
function expectLearned({ axes, scores, utilities }) {
  expect([axes.length, scores.length, utilities.length]).toEqual([3 * 8, subsets.length, 60]);
  // Three axes, each of length 1.
  expect(Math.hypot(...axes) ** 2).toBeCloseTo(3, 2);
  // A guess is right a third of the time.
  expect(Math.max(...scores)).toBeGreaterThan(0.6);
  expect(new Set(scores).size).toBeGreaterThan(10);
  expect(new Set(utilities).size).toBeGreaterThan(10);
}

export function expectAgreement(own, theirs) {
  for (const results of [own, theirs]) expectLearned(results);
  expect(largestDifference(own.axes, theirs.axes)).toBeLessThan(1e-3);
  expect(largestDifference(own.scores, theirs.scores)).toBeLessThan(1.5 / 200);
  expect(largestDifference(own.utilities, theirs.utilities)).toBeLessThan(1e-3);
}
