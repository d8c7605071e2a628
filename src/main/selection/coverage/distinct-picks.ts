import { copyGuard } from '../copy-guard';
import { Quota, type Cap } from '../quota';
import type { Ration } from '../ration';
import type { Scored } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/**
 * The greedy's picks. Near-copies of what is covered or picked go last, and so does what is over the cap.
 * Flagged images wait until the ration allows them, or nothing else is left.
 */
export function* distinctPicks(
  greedy: LazyGreedy,
  space: Space,
  caps?: Cap[],
  ration?: Ration,
): Generator<Scored> {
  const quota = new Quota(caps);
  const isNew = copyGuard(space.features, space);
  const putOff: number[] = [];

  function* takeWithin(limit?: Ration): Generator<Scored> {
    for (let best = greedy.popBest(); best !== undefined; best = greedy.popBest()) {
      if (limit?.withholds(best)) continue;
      if (quota.hasRoomFor(best) && space.gaps[best] >= space.copyDistance && isNew(best)) {
        quota.add(best);
        for (const item of limit?.countPick(best) ?? []) greedy.restore(item);
        yield greedy.take(best);
      } else {
        putOff.push(best);
      }
    }
  }

  yield* takeWithin(ration);
  for (const item of ration?.releaseAll() ?? []) greedy.restore(item);
  yield* takeWithin();
  for (const item of putOff) yield greedy.take(item);
}
