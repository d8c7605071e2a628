import { UserError } from '../../common/errors';
import { allBatches, markCancelled, type Batch } from '../../store/batches';
import { inTransaction, type Database } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import { noteChange } from '../../store/settings';
import type { Job } from '../tasks';

/** Returns a sent batch's unlabeled images to the pool. */
export function cancelBatch(project: Project, id: number, job: Job): Promise<void> {
  const { db } = project;
  return withJobLock(project.folder, job, () =>
    inTransaction(db, () => {
      if (findBatch(db, id).state !== 'sent') throw new UserError(`Batch ${id} is not out for labeling.`);
      markCancelled(db, id);
      noteChange(db);
    }),
  );
}

/** By default, the latest. */
export function batchToSend(db: Database, id: number | undefined): Batch {
  const batch = id === undefined ? allBatches(db).at(0) : findBatch(db, id);
  if (!batch) throw new UserError('There is no batch to export. Select one first.');
  if (batch.state === 'cancelled') throw new UserError(`Batch ${batch.id} was cancelled. Select a new one.`);
  if (batch.stale)
    throw new UserError('The pool or the labels have changed since this batch was selected. Select again.');
  return batch;
}

function findBatch(db: Database, id: number): Batch {
  const batch = allBatches(db).find((candidate) => candidate.id === id);
  if (!batch) throw new UserError(`There is no batch ${id}. "labelpick status" lists them.`);
  return batch;
}
