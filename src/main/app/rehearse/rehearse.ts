import { DEFAULT_SEED } from '../../domain/batches/selection';
import type { Rehearsal } from '../../domain/results/rehearsal';
import { findStrategy } from '../../selection/registry';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { currentInputs } from '../draft/staleness';
import { surveying } from '../health/routines';
import { REHEARSED_BY_DEFAULT } from './contract';
import { rehearsal } from './routines';
import type { RehearsalRequest } from './worker/rehearse-on-labels';

const LAST = 'rehearsal';
const CAVEAT =
  'A rehearsal picks a few images from your labeled set. It does not prove the gain on the whole pool, which is larger and may be of another kind. A tie means that these labels cannot tell the two apart, not that they are equal.';

export async function runRehearsal(
  opened: Project,
  { strategies: names = REHEARSED_BY_DEFAULT, spoil = false, seed = DEFAULT_SEED }: Partial<RehearsalRequest>,
  job: Job,
): Promise<Rehearsal> {
  const { db, folder: project } = opened;
  await refreshBursts(opened, job);
  const inputs = currentInputs(db);
  const strategies = [...new Set(names)].map((name) => findStrategy(name).name);
  if (spoil) await job.run(surveying, { project });
  const result = { ...(await job.run(rehearsal, { project, strategies, spoil, seed })), caveat: CAVEAT };
  opened.cache.saveLatest(LAST, inputs, result);
  return result;
}

export function lastRehearsal({ db, cache }: Project): Rehearsal | null {
  const last = cache.latest<Rehearsal>(LAST);
  return last?.key === currentInputs(db) ? last.value : null;
}
