// What the user rules by hand: decisions and labels, which can be undone.
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { currentDraft, type Batch } from '../store/batches';
import { inTransaction, tentatively, type Database } from '../store/database';
import { currentDecisions, type Decision } from '../store/decisions';
import { recordEdit, undoLastEdit } from '../store/edits';
import { idsAmong, itemsWithIds } from '../store/items';
import { withJobLock } from '../store/job-lock';
import type { Project } from '../store/project';
import { savedRanking } from '../store/ranking';
import { noteChange } from '../store/settings';
import { costBasis } from './draft/cost-basis';
import { withExtras } from './draft/extras';
import { planDraft, savePlan } from './draft/plan';
import { limitOf } from './draft/spending';
import type { Job } from './tasks';

const SUMMARIES = { keep: 'Keep', exclude: 'Never send', none: 'Clear the decision on' };

/** Items that are labeled or pending are passed over. */
export function decide(project: Project, ids: number[], decision: Decision | null, job: Job): Promise<void> {
  const open = idsAmong(project.db, 'unlabeled', ids);
  if (open.length === 0)
    throw new UserError('Labeled and pending images are not sent again, so there is nothing to decide.');
  const summary = `${SUMMARIES[decision ?? 'none']} ${count(open.length, 'image')}`;
  return applyEdit(project, job, (db) =>
    recordEdit(db, { of: 'decisions', changes: open.map((id) => [id, decision]) }, summary),
  );
}

export function label(project: Project, ids: number[], name: string | null, job: Job): Promise<void> {
  const items = itemsWithIds(project.db, [...new Set(ids)]);
  if (items.length === 0) throw new UserError('There is no such image to label.');
  const images = count(items.length, 'image');
  const summary = name === null ? `Take the label off ${images}` : `Label ${images} as ${name}`;
  return applyEdit(project, job, (db) =>
    recordEdit(db, { of: 'labels', changes: items.map(({ id }) => [id, name]) }, summary),
  );
}

export function undo(project: Project, job: Job): Promise<void> {
  return applyEdit(project, job, undoLastEdit);
}

function liveDraft(db: Database): Batch | undefined {
  const draft = currentDraft(db);
  return draft?.stale ? undefined : draft;
}

/** The edit and the refilled draft are saved together or not at all. */
async function applyEdit(project: Project, job: Job, write: (db: Database) => void): Promise<void> {
  const { db, folder } = project;
  // With no draft to keep in step there is no need to wait for a job, such as an hour's reading.
  const done = inTransaction(db, () => {
    if (liveDraft(db)) return false;
    write(db);
    return true;
  });
  if (done) return;

  await withJobLock(folder, job, async () => {
    const outcome = tentatively(db, () => {
      write(db);
      const draft = liveDraft(db);
      return draft && { draft, rulings: withExtras(db, currentDecisions(db), draft.settings) };
    });
    if (!outcome) return inTransaction(db, () => write(db));
    const { draft, rulings } = outcome;

    const { settings, pricing, notes, fingerprint } = draft;
    const plan = await planDraft(
      project,
      { settings, pricing, limit: limitOf(draft), rulings, costs: () => costBasis(db, pricing, rulings) },
      { ranking: savedRanking(db), notes },
      job,
    );
    inTransaction(db, () => {
      write(db);
      // An empty batch is no batch.
      if (plan.spending.budget === 0) noteChange(db);
      else savePlan(db, plan, fingerprint);
    });
  });
}
