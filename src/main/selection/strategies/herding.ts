// Bae, Oliveira, Sutherland 2024, "Uncertainty Herding: One Active Learning Method for All Label Budgets".
import { bestSharpness, sharpened } from '../../learning/heads/calibration';
import { classify, marginsOf } from '../../learning/linear/classifier';
import { EQUAL_COSTS } from '../cost/costs';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import { halvedClassifier, poolProbabilities, requireOneClassEach } from '../labels';
import type { Picks, Selection, Strategy } from '../strategy';

/** Covers calibrated uncertainty, with a Gaussian kernel as wide as the closest pair of labeled items. */
export const herding: Strategy = async (selection) => {
  requireOneClassEach(selection.labeled, 'Uncertainty Herding');
  return herd(selection, await calibratedUncertainties(selection));
};

/** Bae, Noh, Sutherland 2024, "Generalized Coverage for More Robust Low-Budget Active Learning". */
export const maxHerding: Strategy = (selection) =>
  herd(selection, new Float32Array(selection.pool.size).fill(1), 1);

async function herd(selection: Selection, weights: Float32Array, width?: number): Promise<Picks> {
  const space = await spaceOf(selection);
  const coverage = coverageOf(
    await neighboursIn(space, selection),
    { ...space, width: width ?? space.closest },
    weights,
  );
  return withForecasts(new LazyGreedy(coverage.copy(), EQUAL_COSTS).picks(), coverage, selection.seed);
}

async function calibratedUncertainties(selection: Selection): Promise<Float32Array> {
  const { classifier, validation } = await halvedClassifier(selection);
  const heldOut = await classify(classifier, validation.features);
  const power = await bestSharpness(
    { ...heldOut, data: heldOut.data.map(Math.log) },
    validation.targets.flat(),
  );
  return marginsOf(await sharpened(await poolProbabilities(selection), power)).map((margin) => 1 - margin);
}
