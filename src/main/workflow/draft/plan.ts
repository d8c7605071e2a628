import { range } from 'd3-array';
import { effortCosts } from '../../selection/cost/effort';
import { capacityOf, Lineup } from '../../selection/lineup';
import { replaceDraft, type Pricing, type RankingSettings, type Spending } from '../../store/batches';
import type { LinedUp } from '../../store/picks';
import type { Database } from '../../store/database';
import type { Rulings } from '../../store/decisions';
import { countPool, itemsWithIds, unlabeledItems } from '../../store/items';
import type { Project } from '../../store/project';
import { saveRanking, type Ranking } from '../../store/ranking';
import type { Job } from '../tasks';
import type { CostBasis } from '../tasks/pool-costs';
import { fixedIds } from './extras';
import { rulesFor } from './rules';
import { budgetOf, fills, spendingOf, type Limit } from './spending';

export interface DraftWish {
  settings: RankingSettings;
  pricing: Pricing | null;
  limit: Limit;
  rulings: Rulings;
  /** Asked for only if something has to be computed. */
  costs(): Promise<{ basis: CostBasis; notes: string[] }>;
}

export interface Ranked {
  ranking: Ranking;
  notes: string[];
}

/** A draft that is not saved yet. */
export interface Plan extends Ranked {
  settings: RankingSettings;
  picks: LinedUp[];
  spending: Spending;
  /** The ranking is the saved one. */
  unchanged: boolean;
}

/** Works out a draft from an earlier ranking, if one is given. Where that is too short, it is extended with the same head. */
export async function planDraft(
  { db, folder }: Project,
  wish: DraftWish,
  earlier: Ranked | undefined,
  job: Job,
): Promise<Plan> {
  const { settings, pricing, limit, rulings } = wish;
  const budget = budgetOf(limit, pricing);
  const known = earlier?.ranking.decisions ?? rulings;

  async function rank(): Promise<Ranked> {
    const { basis, notes } = await wish.costs();
    const result = await job.run('rank', { project: folder, settings, basis, budget, known, rulings });
    return { ranking: result.ranking, notes: [...result.notes, ...notes] };
  }

  async function withCostsOfFixed({ ranking, notes }: Ranked): Promise<Ranked> {
    const priced = new Set(ranking.order.concat(ranking.others).map(({ itemId }) => itemId));
    const ids = fixedIds(rulings).filter((id) => !priced.has(id));
    if (ids.length === 0) return { ranking, notes };
    const { basis } = await wish.costs();
    const added =
      basis.kind === 'equal'
        ? ids.map((itemId) => ({ itemId, cost: 1 }))
        : await job.run('quote', { project: folder, basis, known, ids });
    return { ranking: { ...ranking, others: ranking.others.concat(added) }, notes };
  }

  function isAllThatCanBePicked(length: number): boolean {
    const items = unlabeledItems(db).concat(itemsWithIds(db, rulings.checks));
    return length === capacityOf(rulesFor(db, items, rulings, settings), items.length);
  }

  let ranked = earlier ? await withCostsOfFixed(earlier) : await rank();
  let picks = lineUp(db, ranked.ranking, wish);
  const running = (): number[] => picks.map(({ units }) => units);
  if (earlier && !fills(running(), budget) && !isAllThatCanBePicked(picks.length)) {
    ranked = await rank();
    picks = lineUp(db, ranked.ranking, wish);
  }
  const spending = spendingOf(running(), fixedIds(rulings).length, limit, pricing);
  return { ...ranked, settings, picks, spending, unchanged: ranked.ranking === earlier?.ranking };
}

export function savePlan(db: Database, plan: Plan, fingerprint: string): void {
  const { settings, notes, spending, ranking, picks } = plan;
  if (!plan.unchanged) saveRanking(db, ranking);
  replaceDraft(db, { settings, fingerprint, notes, poolSize: countPool(db), ...spending }, picks);
}

function lineUp(
  db: Database,
  { order, others }: Ranking,
  { settings, pricing, rulings }: DraftWish,
): Plan['picks'] {
  const entries = order.concat(others);
  const items = itemsWithIds(
    db,
    entries.map(({ itemId }) => itemId),
  );
  const rules = rulesFor(db, items, rulings, settings);
  const costs =
    pricing?.kind === 'hourly'
      ? effortCosts(
          pricing,
          entries.flatMap(({ position }) => position ?? []),
        )
      : { own: (entry: number) => entries[entry].cost };
  const { test, checks } = rulings;
  const lineup = new Lineup(costs, rules);
  for (const entry of range(order.length)) lineup.offer(entry);
  return lineup.items.map((entry, place) => ({
    ...entries[entry],
    role: place < test.length ? 'test' : place < test.length + checks.length ? 'check' : 'train',
    units: lineup.units[place],
    // A forecast is of the ranking down to a pick, which says nothing once the pick has moved to the front.
    forecast: place < rules.fixed.length ? undefined : entries[entry].forecast,
  }));
}
