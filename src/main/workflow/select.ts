import { resolve } from 'node:path';
import Big from 'big.js';
import { keyOf } from '../common/digest';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { writeAmount } from '../formats/amounts';
import { findStrategy, optionsFor } from '../selection/catalog';
import type { Budget } from '../selection/cost/costs';
import {
  currentDraft,
  replaceDraft,
  runningUnits,
  setDraftSpending,
  type Batch,
  type Pricing,
  type RankingSettings,
  type Spending,
} from '../store/batches';
import type { Database } from '../store/database';
import { countPool } from '../store/items';
import { withJobLock } from '../store/job-lock';
import type { Project } from '../store/project';
import { poolRoot, type Root } from '../store/roots';
import { itemPrices } from './item-prices';
import { moneyFor, unitsFor } from './pricing';
import type { Job } from './tasks';
import type { CostBasis } from './tasks/pool-costs';

/** One of the two. */
export interface Limit {
  budget?: number;
  money?: string;
}

export interface SelectRequest extends Limit {
  settings: RankingSettings;
  pricing?: Pricing | null;
}

/** Saves a draft batch. The ranking is computed only if the saved one is out of date or too short. */
export function select(project: Project, request: SelectRequest, job: Job): Promise<void> {
  const { db, folder } = project;
  const { strategy, options, blockSize, seed } = request.settings;
  const settings = { strategy, options: { ...optionsFor(findStrategy(strategy), options) }, blockSize, seed };
  const pricing =
    request.pricing?.kind === 'table'
      ? { ...request.pricing, file: resolve(request.pricing.file) }
      : (request.pricing ?? null);

  return withJobLock(folder, job, async () => {
    const { root, poolSize } = requirePool(db, request);
    const budget = budgetOf(request, pricing);
    const { basis, notes } = await costBasis(db, root, pricing);
    const prices = basis.kind === 'table' ? [...basis.units] : basis;
    const fingerprint = keyOf(settings, prices, notes, isNested(settings) || budget);

    const draft = currentDraft(db);
    const saved = draft?.fingerprint === fingerprint && !draft.stale ? runningUnits(db, draft.id) : [];
    if (reaches(saved, budget, poolSize)) return setDraftSpending(db, spendingOf(saved, request, pricing));

    const ranking = await job.run('rank', { project: folder, settings, basis, budget });
    const spending = spendingOf(
      ranking.picks.map(({ units }) => units),
      request,
      pricing,
    );
    replaceDraft(
      db,
      { settings, fingerprint, notes: [...ranking.notes, ...notes], poolSize, ...spending },
      ranking.picks,
    );
  });
}

/** Moves the end of the draft within its ranking, at once. */
export function moveBudget({ db }: Project, limit: Limit): void {
  const draft = currentDraft(db);
  const units = draft && isNested(draft.settings) ? runningUnits(db, draft.id) : [];
  if (!draft || !reaches(units, budgetOf(limit, draft.pricing), draft.poolSize)) {
    throw new UserError('The ranking does not reach that budget. Select again with it.');
  }
  setDraftSpending(db, spendingOf(units, limit, draft.pricing));
}

export function isNested({ strategy, options }: Batch['settings']): boolean {
  return findStrategy(strategy).isNested(options);
}

function budgetOf({ budget, money }: Limit, pricing: Pricing | null): Budget {
  if (budget !== undefined) return { items: budget };
  if (money === undefined || !pricing)
    throw new UserError('A budget in money needs prices. Give a price, a price table or an hourly rate.');
  return { units: unitsFor(pricing, money) };
}

function reaches(running: number[], budget: Budget, poolSize: number): boolean {
  if ('items' in budget) return budget.items <= running.length;
  return running.length === poolSize || (running.at(-1) ?? 0) > budget.units;
}

/** The batch is the longest head of the ranking whose true cost fits. */
function spendingOf(running: number[], limit: Limit, pricing: Pricing | null): Spending {
  const budget = budgetOf(limit, pricing);
  if ('items' in budget) return { pricing, money: null, budget: budget.items };
  const money = writeAmount(new Big(limit.money ?? 0));
  const bought = running.findLastIndex((units) => units <= budget.units) + 1;
  if (bought === 0 && pricing) {
    throw new UserError(
      `A budget of ${money} buys nothing, since the first image costs ${moneyFor(pricing, running[0])}. Raise it.`,
    );
  }
  return { pricing, money, budget: bought };
}

/** A flat price or an hourly rate is no part of it, so changing one ranks nothing again. */
async function costBasis(
  db: Database,
  pool: Root,
  pricing: Pricing | null,
): Promise<{ basis: CostBasis; notes: string[] }> {
  if (pricing?.kind === 'table') {
    const { units, notes } = await itemPrices(db, pool, pricing);
    return { basis: { kind: 'table', units }, notes };
  }
  if (pricing?.kind !== 'hourly') return { basis: { kind: 'equal' }, notes: [] };
  return {
    basis: { kind: 'effort', baseSeconds: pricing.baseSeconds, extraSeconds: pricing.extraSeconds },
    notes: [],
  };
}

function requirePool(db: Database, { budget = 0 }: Limit): { root: Root; poolSize: number } {
  const [root, poolSize] = [poolRoot(db), countPool(db)];
  if (!root) throw new UserError('This project has no pool. Add a folder of unlabeled images (--pool).');
  if (poolSize === 0) throw new UserError('Every image in the pool is labeled or pending. Add more images.');
  if (budget > poolSize) {
    throw new UserError(
      `The budget is ${count(budget, 'image')}, but the pool has only ${poolSize.toLocaleString('en')}. Lower the budget, or add images.`,
    );
  }
  return { root, poolSize };
}
