import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '../common/digest';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { findStrategy, optionsFor } from '../selection/catalog';
import {
  currentDraft,
  setDraftSpending,
  type Batch,
  type Pricing,
  type RankingSettings,
} from '../store/batches';
import { runningUnits } from '../store/picks';
import { inTransaction, type Database } from '../store/database';
import { currentDecisions, type Decisions } from '../store/decisions';
import { countPool } from '../store/items';
import { withJobLock } from '../store/job-lock';
import type { Project } from '../store/project';
import { savedRanking } from '../store/ranking';
import { requirePoolRoot } from '../store/roots';
import { currentRevision } from '../store/settings';
import { costBasis } from './draft/cost-basis';
import { withExtras } from './draft/extras';
import { planDraft, savePlan, type Ranked } from './draft/plan';
import { budgetOf, fills, requireFilled, spendingOf, type Limit } from './draft/spending';
import type { Job } from './tasks';

export interface SelectRequest extends Limit {
  settings: RankingSettings;
  pricing?: Pricing | null;
  afresh?: boolean;
}

/** Saves a draft batch. The ranking is computed only if the saved one is out of date or too short. */
export function select(project: Project, request: SelectRequest, job: Job): Promise<void> {
  const { db, folder } = project;
  const { strategy, options } = request.settings;
  const settings = { ...request.settings, options: { ...optionsFor(findStrategy(strategy), options) } };
  const pricing =
    request.pricing?.kind === 'table'
      ? { ...request.pricing, file: resolve(request.pricing.file) }
      : (request.pricing ?? null);

  /** False if the window has made an edit meanwhile, which the plan does not know of. */
  async function trySelecting(): Promise<boolean> {
    requirePool(db, request);
    const [decisions, revision] = [currentDecisions(db), currentRevision(db)];
    const rulings = withExtras(db, decisions, settings);
    const costs = await costBasis(db, pricing, rulings);
    const prices = costs.basis.kind === 'table' ? [...costs.basis.units] : costs.basis;
    const fingerprint = keyOf(
      settings,
      prices,
      costs.notes,
      isNested(settings) || budgetOf(request, pricing),
    );

    const plan = await planDraft(
      project,
      { settings, pricing, limit: request, rulings, costs: () => Promise.resolve(costs) },
      request.afresh ? undefined : usableRanking(db, fingerprint, decisions),
      job,
    );
    requireFilled(
      plan.spending,
      plan.picks.map(({ units }) => units),
    );
    return inTransaction(db, () => {
      const isCurrent =
        revision === currentRevision(db) && isDeepStrictEqual(decisions, currentDecisions(db));
      if (isCurrent) savePlan(db, plan, fingerprint);
      return isCurrent;
    });
  }

  return withJobLock(folder, job, async () => {
    while (!(await trySelecting())) {
      job.signal.throwIfAborted();
      job.notify('Labels or decisions were made meanwhile, so the pool is ranked again.');
    }
  });
}

/** Moves the end of the draft within its ranking, at once. */
export function moveBudget({ db }: Project, limit: Limit): void {
  inTransaction(db, () => {
    const draft = currentDraft(db);
    const running = draft && isNested(draft.settings) ? runningUnits(db, draft.id) : [];
    const buysAll =
      limit.money !== undefined && draft && running.length === draft.poolSize + draft.settings.checks;
    if (!draft || !(buysAll || fills(running, budgetOf(limit, draft.pricing)))) {
      throw new UserError('The ranking does not reach that budget. Select again with it.');
    }
    const spending = spendingOf(running, countFixed(db, draft), limit, draft.pricing);
    requireFilled(spending, running);
    setDraftSpending(db, spending);
  });
}

/** How many items at a draft's head are in it whatever the budget. */
export function countFixed(db: Database, { settings }: Batch): number {
  return settings.testSample + settings.checks + currentDecisions(db).kept.length;
}

export function isNested({ strategy, options }: RankingSettings): boolean {
  return findStrategy(strategy).isNested(options);
}

/** An item that the strategy was told to leave alone, and that is back in the pool, needs a new ranking to get a chance. */
function usableRanking(db: Database, fingerprint: string, now: Decisions): Ranked | undefined {
  const draft = currentDraft(db);
  if (draft?.fingerprint !== fingerprint || draft.stale) return undefined;
  const ranking = savedRanking(db);
  const decided = new Set(now.kept.concat(now.excluded));
  const { kept, excluded } = ranking.decisions;
  return kept.concat(excluded).every((id) => decided.has(id)) ? { ranking, notes: draft.notes } : undefined;
}

function requirePool(db: Database, { budget = 0, settings: { testSample, checks } }: SelectRequest): void {
  requirePoolRoot(db);
  const size = countPool(db);
  if (size === 0)
    throw new UserError('Every image in the pool is labeled, pending or excluded. Add more images.');
  if (testSample > size)
    throw new UserError(
      `The test sample is larger than the pool's ${count(size, 'image')}. Make it smaller.`,
    );
  if (budget - checks > size) {
    throw new UserError(
      `The budget is ${count(budget, 'image')}, but the pool has only ${size.toLocaleString('en')}. Lower the budget, or add images.`,
    );
  }
}
