import { perRow, weightedMean } from '../../../main/compute/matrix';
import type { Beliefs } from '../../../main/selection/beliefs';
import { poolProbabilities } from '../../../main/selection/labels';
import type { Selection } from '../../../main/selection/strategy';

/** With more, a softmax regression is slow to train, and has too few labels of each to be informative. */
const MOST_CLASSES = 100;
const LEAST_ERROR = 0.01;

/**
 * A factor on each item's gain, for accuracy on the pool: the square of the chance that a linear model, which stands
 * for the user's, differs from the head there. Its own mistakes say more than the head's doubts.
 */
export async function errorFactors(selection: Selection, beliefs: Beliefs): Promise<Float32Array> {
  const { classes, chances, novelty, presence } = beliefs;
  if (selection.labeled.classCount > MOST_CLASSES) return novelty.map(() => 1);
  const errors = perRow(await poolProbabilities(selection), (own, item) => {
    const agreement = chances[0][item] * own[classes[0][item]] + chances[1][item] * own[classes[1][item]];
    return 1 + LEAST_ERROR - agreement;
  });
  // A mistake matters as often as its class occurs.
  const sizes = new Float32Array(selection.labeled.classCount);
  classes[0].forEach((label, item) => (sizes[label] += presence[item]));
  const factors = errors.map((error, item) => error ** 2 * sizes[classes[0][item]]);
  const average = weightedMean(factors, presence) || 1;
  return factors.map((factor, item) => ((1 - novelty[item]) * factor) / average + novelty[item]);
}
