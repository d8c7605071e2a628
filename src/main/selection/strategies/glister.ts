// Killamsetty et al. 2021, "GLISTER: Generalization based Data Subset Selection for Efficient and Robust Learning".
import { maxIndex } from 'd3-array';
import { rowOf } from '../../compute/matrix';
import { byTaylorGain } from '../../learning/linear/taylor-gain';
import { halvedClassifier, poolProbabilities, requireOneClassEach } from '../labels';
import type { Strategy } from '../strategy';

/** Greedy on how much a gradient step on an item's likeliest label would raise the likelihood of held-out labels. */
export const glister: Strategy = async (selection) => {
  requireOneClassEach(selection.labeled, 'GLISTER');
  const { classifier, validation } = await halvedClassifier(selection);
  const probabilities = await poolProbabilities(selection, classifier);
  const errors = { ...probabilities, data: probabilities.data.map((chance) => -chance) };
  for (let item = 0; item < errors.rows; item++)
    rowOf(errors, item)[maxIndex(rowOf(probabilities, item))] += 1;
  return byTaylorGain(classifier, await selection.pool.features(), errors, validation);
};
