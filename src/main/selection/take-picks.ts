import { expectedItems } from './cost/costs';
import { capacityOf, Lineup, ADMIT_ALL, type Admission } from './limits/lineup';
import type { Picks, Scored, Selection } from './strategy';

export interface Costed extends Scored {
  /** The true cost of the lineup down to this pick. */
  units: number;
}

/**
 * The prefix of an order: as much as fills the budget under the admission, and `lookAhead` of that many more.
 * Stopping early lets the strategy free what it holds.
 */
export async function takePicks(
  order: Picks,
  { pool, costs, budget, work }: Selection,
  {
    lookAhead = () => 0,
    admission = ADMIT_ALL,
  }: { lookAhead?: (bought: number) => number; admission?: Admission } = {},
): Promise<Costed[]> {
  const capacity = capacityOf(admission, pool.size);
  const usual = expectedItems(budget, costs, pool.size);
  const expected = Math.min(capacity, usual + lookAhead(usual));
  const advance = work.stage('Ranking the pool', expected);
  const lineup = new Lineup(costs, admission);
  // Under a budget in units, only the first pick that does not fit shows that it is spent.
  const hasRoom = (): boolean =>
    'items' in budget ? lineup.items.length < budget.items : lineup.total <= budget.units;
  const picks: Costed[] = [];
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
