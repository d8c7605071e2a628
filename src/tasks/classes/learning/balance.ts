import { mean } from 'd3-array';
import { weightedMean } from '../../../main/compute/matrix';
import { doubtsOf, type Beliefs } from '../../../main/selection/beliefs';

/** So many labels are imagined for every class, so that a difference between one label and three counts for little. */
const IMAGINED_LABELS = 10;
/** The power of a class's count by which its items' gains are divided. */
const STRENGTH = 2;

/** Returns a function from the picks so far to a factor on each item's gain: above 1 if its likely class is short of labels. */
export function balancer(beliefs: Beliefs, counts: Float32Array): (picked: number[]) => Float32Array {
  const {
    classes: [first, second],
    chances,
    novelty,
    presence,
  } = beliefs;
  const leads = chances[0].map((chance, item) => chance / (chance + chances[1][item]));
  const weights = doubtsOf(beliefs).map((doubt, item) => doubt * presence[item] * (1 - novelty[item]));

  return (picked) => {
    const expected = counts.map((count) => count + IMAGINED_LABELS);
    for (const item of picked) {
      expected[first[item]] += (1 - novelty[item]) * leads[item];
      expected[second[item]] += (1 - novelty[item]) * (1 - leads[item]);
    }
    const needs = expected.map((count) => count ** -STRENGTH);
    const own = leads.map((lead, item) => lead * needs[first[item]] + (1 - lead) * needs[second[item]]);
    const average = weightedMean(own, weights) || (mean(own) ?? 1);
    return own.map((need, item) => ((1 - novelty[item]) * need) / average + novelty[item]);
  };
}
