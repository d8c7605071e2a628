// Scheffer, Decomain, Wrobel 2001.
import { mostUncertainFirst, poolProbabilities, requireTwoClasses } from '../labels';
import type { Strategy } from '../strategy';

/** The smallest gap between the two likeliest classes first. */
export const margin: Strategy = {
  async prepare(selection) {
    requireTwoClasses(selection.labeled, 'Margin');
    return mostUncertainFirst(await poolProbabilities(selection));
  },
};
