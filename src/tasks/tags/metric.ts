import type { Metric } from '../../main/analysis/results/metric';
import { rules } from './rules';

/** F1, of an image and of a tag. The share that is right of a tag's members and its namings together is its F1. */
export const metric: Metric = {
  words: { name: 'F1', unit: 'tags' },
  meaning: 'The figures are F1, for which a tag that the model adds is as wrong as one that it misses.',
  credit: (truth, given) => rules.agreement({ tags: truth, objects: [] }, { tags: given, objects: [] }),
  hasPartCredit: true,
  ofClass: (members, named) => [...members, ...named],
};
