import { copyGuard } from '../limits/copy-guard';
import type { FlagQuota } from '../limits/flag-quota';
import { Quota, type Cap } from '../limits/quota';
import type { Scored } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/**
 * The greedy's picks. Near-copies of what is covered or picked go last, and so does what is over the cap.
 * Flagged images wait until their quota allows them, or nothing else is left.
 */
export function* distinctPicks(
  greedy: LazyGreedy,
  space: Space,
  caps?: Cap[],
  flagQuota?: FlagQuota,
): Generator<Scored> {
  const quota = new Quota(caps);
  const isNew = copyGuard(space.features, space);
  const putOff: number[] = [];

  function* takeWithin(limit?: FlagQuota): Generator<Scored> {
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

  yield* takeWithin(flagQuota);
  for (const item of flagQuota?.releaseAll() ?? []) greedy.restore(item);
  yield* takeWithin();
  for (const item of putOff) yield greedy.take(item);
}
