import { squaredDistance } from '../../compute/matrix';
import { directionsOf } from '../../learning/directions';
import type { Pick } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/**
 * The greedy's picks, with near-copies of what is covered or picked put last. Each is compared with every
 * earlier pick, so copies are caught whichever cells they fell into.
 */
export function* distinctPicks(
  greedy: LazyGreedy,
  { features, centre, gaps, copyDistance }: Space,
): Generator<Pick> {
  const picked: Float32Array[] = [];
  const copies: number[] = [];
  for (let best = greedy.popBest(); best !== undefined; best = greedy.popBest()) {
    const direction = directionsOf(features, centre, [best]).data;
    const isNear = (other: Float32Array): boolean =>
      squaredDistance(direction, other, copyDistance) < copyDistance;
    if (gaps[best] < copyDistance || picked.some(isNear)) {
      copies.push(best);
    } else {
      picked.push(direction);
      yield greedy.take(best);
    }
  }
  for (const copy of copies) yield greedy.take(copy);
}
