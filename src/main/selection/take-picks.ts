import { expectedItems } from './cost/costs';
import { capacityOf, Lineup, NO_RULES, type Rules } from './lineup';
import type { Order, Pick, Selection } from './strategy';

export interface CostedPick extends Pick {
  /** The true cost of the lineup down to this pick. */
  units: number;
}

/**
 * The head of an order: as much as fills the budget under the rules, and `lookAhead` of that many more.
 * Stopping early lets the strategy free what it holds.
 */
export async function takePicks(
  order: Order,
  { pool, costs, budget, work }: Selection,
  { lookAhead = () => 0, rules = NO_RULES }: { lookAhead?: (bought: number) => number; rules?: Rules } = {},
): Promise<CostedPick[]> {
  const capacity = capacityOf(rules, pool.size);
  const usual = expectedItems(budget, costs, pool.size);
  const expected = Math.min(capacity, usual + lookAhead(usual));
  const advance = work.stage('Ranking the pool', expected);
  const lineup = new Lineup(costs, rules);
  // Under a budget in units, only the first pick that does not fit shows that it is spent.
  const hasRoom = (): boolean =>
    'items' in budget ? lineup.items.length < budget.items : lineup.total <= budget.units;
  const picks: CostedPick[] = [];
  let spare = lookAhead(0);

  for await (const pick of order) {
    const isNeeded = hasRoom();
    lineup.offer(pick.index);
    picks.push({ ...pick, units: lineup.total });
    spare = isNeeded ? lookAhead(lineup.items.length) : spare - 1;
    await advance(picks.length <= expected ? 1 : 0);
    if (lineup.items.length === capacity || (spare <= 0 && !hasRoom())) break;
  }
  return picks;
}
