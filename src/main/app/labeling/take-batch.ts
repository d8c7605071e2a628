import { UserError } from '../../common/messages/errors';
import { inTransaction } from '../../store/database';
import { markTaken } from '../../store/batches';
import type { Project } from '../../store/project';
import { hasRows } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { batchToSend } from '../draft/staleness';
import { forecastDraft } from '../results/forecast';
import { withDraftLock } from '../send/departure';
import { freeze, frozenPicks } from '../send/freeze';

/** Its images are then pending, in their roles, as if it had been exported. Nothing leaves, and nothing is owed for it. */
export function takeBatch(project: Project, { batch: id }: { batch: number }, job: Job): Promise<number> {
  const { db } = project;
  return withDraftLock(project, job, async () => {
    if (hasRows(db))
      throw new UserError("This project's items are rows of features, with no images to label.");
    const draft = batchToSend(db, id);
    if (draft.state !== 'draft') return id;
    const forecast = await forecastDraft(project, draft, job);
    inTransaction(db, () => {
      // An edit does not wait for a job.
      const batch = { ...batchToSend(db, id), forecast };
      freeze(db, batch, frozenPicks(db, batch));
      markTaken(db, id, new Date().toISOString());
    });
    return id;
  });
}
