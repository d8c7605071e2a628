import { distinctPicks } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import type { Strategy } from '../strategy';

/** Spreads over the pool, and reads no label's class: the order in which to make the first labels. */
export const plainCoverage: Strategy = {
  async prepare(selection) {
    const { costs, cap, seed } = selection;
    const space = await spaceOf(selection);
    const neighbours = await neighboursIn(space, selection);
    const coverage = coverageOf(neighbours, space, shareAmongCopies(neighbours));
    return withForecasts(distinctPicks(new LazyGreedy(coverage.copy(), costs), space, cap), coverage, seed);
  },
};
