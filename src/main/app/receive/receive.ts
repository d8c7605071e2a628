import { UserError } from '../../common/messages/errors';
import type { Receipt, ReceiveRequest } from '../../domain/batches/ledger';
import { choicesAmong } from '../../domain/labels/reading';
import type { Approval, LabelOutcome } from '../../domain/labels/record';
import { locate } from '../../sources/locate';
import { findBatch } from '../../store/batches';
import { allDeliveries } from '../../store/deliveries';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import { putDeliveryBack, setDeliveryAside, undoneDeliveries } from '../../store/undone-deliveries';
import type { Job } from '../../worker/routine';
import { amend } from '../labels/amend';
import { deliverySaving } from './routines';

export async function receiveFile(project: Project, request: ReceiveRequest, job: Job): Promise<Receipt> {
  const { location } = await locate(request.file, 'labels');
  return withJobLock(project.folder, job, async () => {
    if (request.batch !== undefined) findBatch(project.db, request.batch);
    const match = { location, batch: request.batch, choices: choicesAmong(request) };
    return job.run(deliverySaving, { project: project.folder, match, terms: request });
  });
}

/** By default, the last. The labels are then what the other deliveries give. */
export function undoDelivery(
  { db, folder }: Project,
  { delivery: wanted, ...approval }: Approval & { delivery?: number },
  job: Job,
): Promise<LabelOutcome> {
  const undo = (): void => {
    const delivery = allDeliveries(db).find(({ id }) => wanted === undefined || id === wanted);
    if (!delivery)
      throw new UserError({
        text: `There is no ${wanted ? `delivery ${wanted}` : 'delivery'} to undo.`,
        remedy: 'listDeliveries',
      });
    setDeliveryAside(db, delivery);
  };
  return withJobLock(folder, job, () => amend(db, approval, undo).outcome);
}

export function restoreDelivery(
  { db, folder }: Project,
  { delivery: wanted, ...approval }: Approval & { delivery: number },
  job: Job,
): Promise<LabelOutcome> {
  const restore = (): void => {
    const delivery = undoneDeliveries(db).find(({ id }) => id === wanted);
    if (!delivery)
      throw new UserError({ text: `There is no delivery ${wanted} to restore.`, remedy: 'listDeliveries' });
    putDeliveryBack(db, delivery);
  };
  return withJobLock(folder, job, () => amend(db, approval, restore).outcome);
}
