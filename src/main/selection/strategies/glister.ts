// Killamsetty et al. 2021, "GLISTER: Generalization based Data Subset Selection for Efficient and Robust Learning".
import { maxIndex, range, sort } from 'd3-array';
import { rowOf } from '../../compute/matrix';
import { taylorStepper, type TaylorStepper } from '../../learning/linear/taylor-gain';
import { halvedClassifier, poolProbabilities, requireOneClassEach } from '../labels';
import type { Scored, Strategy } from '../strategy';

/** The gains are estimated again after this many picks, or this share of those so far. */
const ROUND = { picks: 10, share: 0.05 };

/** Greedy on how much a gradient step on an item's likeliest label would raise the likelihood of held-out labels. */
export const glister: Strategy = async (selection) => {
  requireOneClassEach(selection.labeled, 'GLISTER');
  const { classifier, validation } = await halvedClassifier(selection);
  const probabilities = await poolProbabilities(selection, classifier);
  const errors = { ...probabilities, data: probabilities.data.map((chance) => -chance) };
  for (let item = 0; item < errors.rows; item++)
    rowOf(errors, item)[maxIndex(rowOf(probabilities, item))] += 1;
  const features = await selection.pool.features();
  return byTaylorGain(await taylorStepper(classifier, features, errors, validation), features.rows);
};

async function* byTaylorGain(stepper: TaylorStepper, size: number): AsyncGenerator<Scored> {
  for (let left = range(size); left.length > 0;) {
    const gains = await stepper.gains();
    left = sort(left, (item) => -gains[item]);
    const round = left.splice(0, Math.max(ROUND.picks, ROUND.share * (size - left.length)));
    yield* round.map((index) => ({ index, gain: gains[index] }));
    await stepper.stepOn(round);
  }
}
