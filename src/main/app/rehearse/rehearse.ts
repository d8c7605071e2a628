import { REHEARSED_BY_DEFAULT, type Rehearsal } from '../../domain/rehearsal';
import { DEFAULT_SEED } from '../../domain/selection';
import { findStrategy } from '../../selection/registry';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { surveying } from '../health/routines';
import { requireOneClass } from '../labels/project-task';
import { rehearsal } from './routines';
import type { RehearsalRequest } from './worker/rehearse-on-labels';

const CAVEAT =
  'A rehearsal picks a few images from your labeled set. It does not prove the gain on the whole pool, which is larger and may be of another kind. A tie means that these labels cannot tell the two apart, not that they are equal.';

export async function runRehearsal(
  { db, folder: project }: Project,
  { strategies: names = REHEARSED_BY_DEFAULT, spoil = false, seed = DEFAULT_SEED }: Partial<RehearsalRequest>,
  job: Job,
): Promise<Rehearsal> {
  requireOneClass(db, 'A rehearsal');
  const strategies = [...new Set(names)].map((name) => findStrategy(name).name);
  if (spoil) await job.run(surveying, { project });
  return { ...(await job.run(rehearsal, { project, strategies, spoil, seed })), caveat: CAVEAT };
}
