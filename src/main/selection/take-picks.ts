import { expectedItems, Tally } from './cost/costs';
import type { Order, Pick, Selection } from './strategy';

export interface CostedPick extends Pick {
  /** The true cost of the ranking down to this pick. */
  units: number;
}

/**
 * The head of an order: what the budget buys, and `lookAhead` of that many more.
 * Stopping early lets the strategy free what it holds.
 */
export async function takePicks(
  order: Order,
  { pool, costs, budget, work }: Selection,
  lookAhead: (bought: number) => number = () => 0,
): Promise<CostedPick[]> {
  const horizonOf = (bought: number): number => bought + lookAhead(bought);
  const expected = Math.min(pool.size, horizonOf(expectedItems(budget, costs, pool.size)));
  const advance = work.stage('Ranking the pool', expected);
  const picks: CostedPick[] = [];
  let tally = new Tally(costs);
  // Under a budget in units, this is the first pick that no longer fits, as far as is known.
  let bought = 'items' in budget ? budget.items : 1;

  for await (const pick of order) {
    tally = tally.with(pick.index);
    picks.push({ ...pick, units: tally.total });
    if ('units' in budget && tally.total <= budget.units) bought = picks.length + 1;
    await advance(picks.length <= expected ? 1 : 0);
    if (picks.length >= horizonOf(bought)) break;
  }
  return picks;
}
