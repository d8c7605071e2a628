import { findStrategy } from '../selection/catalog';
import type { Job, TaskOutput } from './tasks';
import type { RehearsalRequest } from './tasks/rehearse-on-labels';

const CAVEAT =
  'A rehearsal picks a few images from your labeled set. It does not prove the gain on the whole pool, which is larger and may be of another kind. A tie means that these labels cannot tell the two apart, not that they are equal.';

export async function runRehearsal(
  request: RehearsalRequest,
  job: Job,
): Promise<TaskOutput<'rehearse'> & { caveat: string }> {
  const strategies = [...new Set(request.strategies)].map((name) => findStrategy(name).name);
  if (request.spoil) await job.run('survey', { project: request.project });
  return { ...(await job.run('rehearse', { ...request, strategies })), caveat: CAVEAT };
}
