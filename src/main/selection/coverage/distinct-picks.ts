import { copyGuard } from '../limits/copy-guard';
import type { FlagQuota } from '../limits/flag-quota';
import { Quota, type Cap } from '../limits/quota';
import type { Picks, Scored, Selection } from '../strategy';
import type { Coverage } from './coverage';
import { withForecasts } from './forecast';
import { LazyGreedy } from './lazy-greedy';
import type { Space } from './space';

/** The distinct picks that cover most for their cost, with forecasts. Each gain counts `boosts` times. */
export function rankByCoverage(
  coverage: Coverage,
  { costs, caps, seed }: Selection,
  { space, quota, boosts }: { space: Space; quota?: FlagQuota; boosts?: Float32Array },
): Picks {
  const greedy = new LazyGreedy(coverage.copy(), costs, boosts);
  return withForecasts(distinctPicks(greedy, space, caps, quota), coverage, seed);
}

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
