import { copyGuard } from '../copy-guard';
import { Quota, type Cap } from '../quota';
import type { Scored } from '../strategy';
import type { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/** The greedy's picks. Near-copies of what is covered or picked go last, and so does what is over the cap. */
export function* distinctPicks(greedy: LazyGreedy, space: Space, cap?: Cap): Generator<Scored> {
  const quota = new Quota(cap);
  const isNew = copyGuard(space.features, space);
  const putOff: number[] = [];
  for (let best = greedy.popBest(); best !== undefined; best = greedy.popBest()) {
    if (quota.hasRoomFor(best) && space.gaps[best] >= space.copyDistance && isNew(best)) {
      quota.add(best);
      yield greedy.take(best);
    } else {
      putOff.push(best);
    }
  }
  for (const item of putOff) yield greedy.take(item);
}
