import { keyOf } from '../../common/digest';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { Draft } from '../../domain/batches/batch';
import { reaches } from '../../domain/batches/budget';
import { fixedIds } from '../../domain/batches/constraints';
import type { Limit, SelectRequest, Settings } from '../../domain/batches/selection';
import { joined } from '../../domain/values/message';
import { noteAbsences } from '../../sources/presence';
import { inTransaction, type Database } from '../../store/database';
import { currentDraft, requireDraft, saveDraft, setDraftSpending } from '../../store/draft';
import { countPool, poolIds } from '../../store/items';
import { countModelLabels } from '../../store/labels';
import { runningUnits } from '../../store/picks';
import type { Project } from '../../store/project';
import { requirePoolSources } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { withDraftLock } from '../send/departure';
import { sendableUnder } from '../send/gate';
import { describeDoubts, describeWithheld } from '../send/withheld';
import { admittedDecisions, groupingsOf } from './admission';
import { checkImages } from './check-images';
import { costBasis } from './cost-basis';
import { withHoldOut } from './hold-out';
import { planDraft } from './plan';
import { canMoveBudget, isNested, withAbsolutePath, settingsOf } from './settings';
import { budgetOf, requireFilled, spendingOf } from './spending';
import { snapshotOf } from './staleness';
import { requireWholeSample, testSample } from './test-sample';
import { draftView } from './views';

/** Saves a draft batch. The ranking is computed only if the saved one is out of date or too short. */
export function select(project: Project, request: SelectRequest, job: Job): Promise<Draft> {
  const { db } = project;
  const settings = withHoldOut(db, settingsOf(request));
  const pricing = withAbsolutePath(request.pricing);

  /** False if the window has made an edit meanwhile, which the plan does not know of. */
  async function trySelecting(): Promise<boolean> {
    noteAbsences(db);
    await refreshBursts(project, job);
    requirePool(db, request.mayFallShort ? {} : request, settings);
    const { inputs, prices, decisions, isCurrent } = snapshotOf(db, pricing);
    const admitted = admittedDecisions(db, decisions, settings);
    const constraints = {
      ...admitted,
      ...testSample(db, admitted, settings),
      checks: await checkImages(project, settings, job),
    };
    requireWholeSample(constraints.test, settings.testSample);
    const costs = await costBasis(db, pricing, constraints);
    const units = costs.basis.kind === 'table' ? [...costs.basis.units] : costs.basis;
    const rankingKey = keyOf(settings, units, costs.notes, isNested(settings) || budgetOf(request, pricing));

    const saved = request.afresh ? undefined : currentDraft(db);
    const plan = await planDraft(
      project,
      { settings, pricing, limit: request, constraints, costs },
      saved?.rankingKey === rankingKey && saved.inputs === inputs ? saved : undefined,
      job,
    );
    const isEnough = request.mayFallShort && plan.size > 0;
    if (!isEnough) requireFilled(plan, plan.picks.at(0)?.units ?? 0);
    return inTransaction(db, () => {
      if (!isCurrent()) return false;
      saveDraft(db, { ...plan, inputs, prices, rankingKey });
      return true;
    });
  }

  return withDraftLock(project, job, async () => {
    while (!(await trySelecting())) {
      job.signal.throwIfAborted();
      job.notify('Labels or decisions were made meanwhile, so the pool is ranked again.');
    }
    return db.transaction(() => draftView(project, requireDraft(db)))();
  });
}

/** Moves the end of the draft within its ranking, at once. */
export function moveBudget({ db }: Project, limit: Limit): void {
  inTransaction(db, () => {
    const draft = currentDraft(db);
    const running = draft && canMoveBudget(draft) ? runningUnits(db, draft.id) : [];
    if (!draft || !reaches(running, budgetOf(limit, draft.pricing), draft)) {
      throw new UserError('The ranking does not reach that budget. Select again with it.');
    }
    const spending = spendingOf(running, fixedIds(draft.constraints).length, limit, draft.pricing);
    requireFilled(spending, running[0]);
    setDraftSpending(db, spending);
  });
}

function requirePool(db: Database, { budget = 0 }: Limit, settings: Settings): void {
  const { testSample: sampled, checks, where } = settings;
  requirePoolSources(db);
  // A wrong column should not show only after the ranking.
  groupingsOf(db, settings);
  const size = countPool(db);
  if (size === 0)
    throw new UserError('Every image in the pool is labeled, pending or excluded. Add more images.');
  requireEnoughToSend(db, Math.max(1, sampled, budget - checks), where);
  if (sampled > 0 && countModelLabels(db) > 0)
    throw new UserError({
      text: "What the model has left is the hardest part of the pool, so a test sample of it would mislead. Leave the test sample out, or first take back the model's labels.",
      remedy: 'withdrawModelLabels',
    });
  if (sampled > size)
    throw new UserError(
      `The test sample is larger than the pool's ${count(size, 'image')}. Make it smaller.`,
    );
  if (budget - checks > size) {
    throw new UserError(
      `The budget is ${count(budget, 'image')}, but the pool has only ${size.toLocaleString('en')}. Lower the budget, or add images.`,
    );
  }
}

function requireEnoughToSend(db: Database, needed: number, where: string[] | undefined): void {
  const withheld = describeWithheld(db);
  if (!where && withheld.length === 0) return;
  const pool = poolIds(db);
  const sendable = pool.filter(sendableUnder(db, where)).length;
  if (sendable >= needed) return;
  const terms = [where && `meet ${where.join(' and ')}`, withheld.length > 0 && 'may be sent'].filter(
    Boolean,
  );
  const cure = `${where ? 'Widen that' : 'Add images, or lift a rule'}${sendable > 0 ? ', or lower the budget' : ''}.`;
  const doubts = describeDoubts(db);
  throw new UserError(
    joined(
      `${sendable > 0 ? `Only ${sendable.toLocaleString('en')}` : 'None'} of the pool's ${count(pool.length, 'image')} ${terms.join(' and ')}.`,
      ...withheld,
      ...(doubts.length > 0 ? doubts : [cure]),
    ),
  );
}
