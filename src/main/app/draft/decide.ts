import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import type { Decision } from '../../domain/constraints';
import { addDecisions } from '../../store/acts';
import { tentatively, type Database } from '../../store/database';
import { currentDecisions } from '../../store/decisions';
import { saveDraft, type NewDraft, type StoredDraft } from '../../store/draft';
import { countPool, idsAmong, withIdentical } from '../../store/items';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { amend } from '../labels/amend';
import { costBasis } from './cost-basis';
import { testSample } from './test-sample';
import { planDraft } from './plan';
import { limitOf } from './spending';
import { freshDraft } from './staleness';

const SUMMARIES = { keep: 'Keep', exclude: 'Never send', none: 'Clear the decision on' };

/** Items that are labeled or pending are passed over. */
export function decide(
  project: Project,
  { ids, decision }: { ids: number[]; decision: Decision | null },
  job: Job,
): Promise<void> {
  const open = idsAmong(project.db, 'unlabeled', ids);
  if (open.length === 0)
    throw new UserError('Labeled and pending images are not sent again, so there is nothing to decide.');
  const copies =
    decision === 'exclude'
      ? idsAmong(project.db, 'unlabeled', withIdentical(project.db, open)).length - open.length
      : 0;
  const summary = `${SUMMARIES[decision ?? 'none']} ${count(open.length, 'image')}${copies > 0 ? `, and ${count(copies, 'identical file')}` : ''}`;
  return changeDecisions(project, job, (db) =>
    addDecisions(
      db,
      summary,
      open.map((id) => [id, decision]),
    ),
  );
}

/** The change and the refilled draft are saved together or not at all. */
export async function changeDecisions(
  project: Project,
  job: Job,
  change: (db: Database) => void,
): Promise<void> {
  const { db, folder } = project;
  const save = (refilled?: NewDraft): void =>
    void amend(db, {}, () => {
      change(db);
      if (refilled) saveDraft(db, { ...refilled, poolSize: countPool(db) });
    });
  // With no draft to keep in step there is no need to wait for a job, such as an hour's reading.
  if (!refillable(db)) return save();

  await withJobLock(folder, job, async () => {
    const draft = refillable(db);
    if (!draft) return save();
    const { settings, pricing } = draft;
    const constraints = tentatively(db, () => {
      change(db);
      const decisions = currentDecisions(db);
      return { ...decisions, ...testSample(db, decisions, settings), checks: draft.constraints.checks };
    });
    const request = {
      settings,
      pricing,
      limit: limitOf(draft),
      constraints,
      costs: () => costBasis(db, pricing, constraints),
    };
    const plan = await planDraft(project, request, draft, job);
    // An empty batch is no batch. The old one is then stale, as it lacks these decisions.
    save(plan.size > 0 ? { ...draft, ...plan } : undefined);
  });
}

/** An audit has to be drawn anew, so a decision leaves it stale. */
function refillable(db: Database): StoredDraft | undefined {
  const draft = freshDraft(db);
  return draft?.audit ? undefined : draft;
}
