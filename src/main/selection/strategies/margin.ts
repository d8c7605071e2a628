// Scheffer, Decomain, Wrobel 2001.
import { sort, range } from 'd3-array';
import { mostUncertainFirst, poolMargins, requireTwoClasses } from '../labels';
import type { Strategy } from '../strategy';

/** The smallest gap between the two likeliest classes first. */
export const margin: Strategy = async (selection) => {
  const doubts = selection.imported?.doubts.map((doubt) => doubt || 0);
  if (doubts)
    return sort(range(doubts.length), (index) => -doubts[index]).map((index) => ({
      index,
      gain: doubts[index],
    }));
  requireTwoClasses(selection.labeled, 'Margin');
  return mostUncertainFirst(await poolMargins(selection));
};
