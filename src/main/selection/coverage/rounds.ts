import type { FlagQuota } from '../limits/flag-quota';
import type { Picks, Scored, Selection } from '../strategy';
import type { Coverage } from './coverage';
import { distinctPicks } from './distinct-picks';
import { withForecasts } from './forecast';
import { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

interface Steering {
  space: Space;
  quota: FlagQuota;
  boostsAfter: (picked: number[]) => Float32Array | Promise<Float32Array>;
  /** How many picks the next round has. */
  roundAfter: (picks: number) => number;
}

/** Like `rankByCoverage`, with new boosts before each round. */
export function rankInRounds(
  coverage: Coverage,
  { costs, caps, seed }: Selection,
  { space, quota, boostsAfter, roundAfter }: Steering,
): Picks {
  const greedy = new LazyGreedy(coverage.copy(), costs);
  async function* steered(): AsyncGenerator<Scored> {
    const picked: number[] = [];
    let roundEnd = roundAfter(0);
    greedy.boost(await boostsAfter(picked));
    for (const pick of distinctPicks(greedy, space, caps, quota)) {
      yield pick;
      if (picked.push(pick.index) < roundEnd) continue;
      greedy.boost(await boostsAfter(picked));
      roundEnd += roundAfter(picked.length);
    }
  }
  return withForecasts(steered(), coverage, seed);
}
