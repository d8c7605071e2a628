import { greatest, range } from 'd3-array';
import type { Advance } from '../../common/control/work';
import { Tally, type Costs } from '../cost/costs';

/** A set's utility, as `Coverage` has it. */
export interface SetUtility<Self> {
  utility: number;
  gainOf(item: number): number;
  add(item: number): unknown;
  copy(): Self;
}

interface Packing<Utility> {
  last?: { item: number; before: Packing<Utility>['last'] };
  value: Utility;
  tally: Tally;
}

/** With finer costs, sets of nearly the same cost compete for one place in the table. */
const MOST_STEPS = 2000;

/**
 * The dynamic programme of Agarwal, Mujumdar, Gupta, Mehta (ICPR 2020). For each cost it keeps the best set
 * among the items so far, and tries adding the next. That is optimal when utility and cost are sums over items.
 */
export async function packKnapsack<Utility extends SetUtility<Utility>>(
  { itemCount, empty, costs, limit }: { itemCount: number; empty: Utility; costs: Costs; limit: number },
  advance?: Advance,
): Promise<number[]> {
  const grain = costs.switching
    ? 1
    : range(itemCount).reduce((divisor, item) => commonDivisor(divisor, costs.own(item)), 0);
  const step = Math.max(1, grain, limit / MOST_STEPS);
  const table: Packing<Utility>[] = [{ value: empty, tally: new Tally(costs) }];

  for (let item = 0; item < itemCount; item++) {
    for (const { last, value, tally: before } of table.filter(Boolean)) {
      const tally = before.with(item);
      const { total } = tally;
      const place = Math.ceil(total / step);
      if (
        total > limit ||
        value.utility + value.gainOf(item) <= (table.at(place)?.value.utility ?? -Infinity)
      )
        continue;
      const grown = value.copy();
      grown.add(item);
      table[place] = { last: { item, before: last }, value: grown, tally };
    }
    await advance?.();
  }

  const items: number[] = [];
  for (
    let link = greatest(table.filter(Boolean), ({ value }) => value.utility)?.last;
    link;
    link = link.before
  )
    items.push(link.item);
  return items;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
