import type { Scored } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';

/** Passes on the greedy's picks, and gives it new boosts before each round. `roundAfter` says how many picks that has. */
export async function* steered(
  greedy: LazyGreedy,
  picks: Iterable<Scored>,
  boostsAfter: (picked: number[]) => Float32Array | Promise<Float32Array>,
  roundAfter: (picks: number) => number,
): AsyncGenerator<Scored> {
  const picked: number[] = [];
  let roundEnd = roundAfter(0);
  greedy.boost(await boostsAfter(picked));
  for (const pick of picks) {
    yield pick;
    if (picked.push(pick.index) < roundEnd) continue;
    greedy.boost(await boostsAfter(picked));
    roundEnd += roundAfter(picked.length);
  }
}
