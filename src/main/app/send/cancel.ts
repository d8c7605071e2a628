import { UserError } from '../../common/messages/errors';
import { findBatch, markCancelled } from '../../store/batches';
import { inTransaction } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import type { Status } from '../project/contract';
import { statusOf } from '../project/status';

/** Returns a sent batch's unlabeled images to the pool. Its keys, roles and prices stay, for answers that come late. */
export async function cancelBatch(
  project: Project,
  { batch: id }: { batch: number },
  job: Job,
): Promise<Status> {
  const { db, folder } = project;
  await withJobLock(folder, job, () =>
    inTransaction(db, () => {
      if (findBatch(db, id).state !== 'sent') throw new UserError(`Batch ${id} is not out for labeling.`);
      markCancelled(db, id);
    }),
  );
  return statusOf(project);
}
