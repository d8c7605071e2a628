import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { Decided, Decision } from '../../domain/batches/constraints';
import type { Item, NamedItem } from '../../domain/items/item';
import { addDecisions } from '../../store/acts';
import { withTheirBursts } from '../../store/bursts';
import { tentatively, type Database } from '../../store/database';
import { currentDecisions, neverSent, type DecisionChange } from '../../store/decisions';
import { saveDraft, type NewDraft, type StoredDraft } from '../../store/draft';
import { idsAmong, itemNamer, itemsWithIds, withIdentical } from '../../store/items';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { amend } from '../labels/amend';
import { withDraftLock } from '../send/departure';
import { admittedDecisions } from './admission';
import { refilledChecks } from './check-images';
import { planDraft } from './plan';
import { limitOf } from './spending';
import { freshDraft } from './staleness';
import { testSample } from './test-sample';

const SUMMARIES = { keep: 'Keep', exclude: 'Never send', none: 'Clear the decision on' };

/** Any item can be excluded, since a labeled one may go out as an example or a check, and a pending one go again. */
export async function decide(
  project: Project,
  { ids, decision }: { ids: number[]; decision: Decision | null },
  job: Job,
): Promise<Decided> {
  const { db } = project;
  const open =
    decision === 'keep' ? keepable(db, ids) : itemsWithIds(db, [...new Set(ids)]).map(({ id }) => id);
  if (open.length === 0)
    throw new UserError('Labeled and pending images cannot be kept, since no batch buys their labels again.');
  const copies =
    decision === 'exclude'
      ? presentAmong(db, withIdentical(db, open)).length - presentAmong(db, open).length
      : 0;
  const summary = `${SUMMARIES[decision ?? 'none']} ${count(open.length, 'image')}${copies > 0 ? `, and ${count(copies, 'identical file')}` : ''}`;
  const changes = open.map((id): DecisionChange => [id, decision]);
  await changeDecisions(project, job, () => addDecisions(db, summary, changes));
  return { restOfBursts: decision === 'exclude' ? restOfBursts(db, open).map(({ id }) => id) : [] };
}

/** Keeping overrules Never send only if it is about nothing else. A search or a lasso takes excluded images in unseen. */
function keepable(db: Database, ids: number[]): number[] {
  const [unlabeled, excluded] = [idsAmong(db, 'unlabeled', ids), neverSent(db)];
  return ids.every((id) => excluded.has(id)) ? unlabeled : unlabeled.filter((id) => !excluded.has(id));
}

function presentAmong(db: Database, ids: number[]): Item[] {
  return itemsWithIds(db, ids).filter(({ missing }) => !missing);
}

/** The others of these items' bursts, and of their copies' bursts, that are not excluded. */
export function restOfBursts(db: Database, ids: number[]): NamedItem[] {
  const given = withIdentical(db, ids);
  const [done, nameOf] = [new Set([...given, ...neverSent(db)]), itemNamer(db)];
  const rest = withTheirBursts(db, given).filter((id) => !done.has(id));
  return presentAmong(db, rest).map((item) => ({ ...item, name: nameOf(item) }));
}

/** The change and the refilled draft are saved together or not at all. */
export async function changeDecisions(
  project: Project,
  job: Job,
  change: (db: Database) => void,
): Promise<void> {
  const { db } = project;
  const save = (refilled?: NewDraft): void =>
    void amend(db, {}, () => {
      change(db);
      if (refilled) saveDraft(db, refilled);
    });
  // With no draft to keep in step there is no need to wait for a job, such as an hour's reading.
  if (!refillable(db)) return save();

  await withDraftLock(project, job, async () => {
    const draft = refillable(db);
    if (!draft) return save();
    const { settings, pricing } = draft;
    const { decided, excluded } = tentatively(db, () => {
      change(db);
      const decisions = admittedDecisions(db, currentDecisions(db), settings);
      return { decided: { ...decisions, ...testSample(db, decisions, settings) }, excluded: neverSent(db) };
    });
    const checks = await refilledChecks(project, draft, excluded, job);
    if (!checks) return save();
    const request = { settings, pricing, limit: limitOf(draft), constraints: { ...decided, checks } };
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
