import { copyGuard } from '../copy-guard';
import type { Pick } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/** The greedy's picks, with near-copies of what is covered or picked put last. */
export function* distinctPicks(greedy: LazyGreedy, space: Space): Generator<Pick> {
  const isNew = copyGuard(space.features, space);
  const copies: number[] = [];
  for (let best = greedy.popBest(); best !== undefined; best = greedy.popBest()) {
    if (space.gaps[best] >= space.copyDistance && isNew(best)) yield greedy.take(best);
    else copies.push(best);
  }
  for (const copy of copies) yield greedy.take(copy);
}
