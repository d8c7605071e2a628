import { mean, range } from 'd3-array';
import type { Budget } from '../../domain/batches/budget';
import { SINGLE_POINT, treeWeight, withPoint, type Tree } from './spanning-tree';

/** What labeling costs, in whole units, so that sums are exact. Items are rows of the pool. */
export interface Costs {
  own(item: number): number;
  /** What an item costs on top, after the most similar earlier one. Without it, order does not matter. */
  switching?: { most: number; between(a: number, b: number): number };
}

export const EQUAL_COSTS: Costs = { own: () => 1 };

/** The true cost of a batch, labeled in the best order: its items' own costs and its minimum spanning tree. */
export class Tally {
  constructor(
    private readonly costs: Costs,
    private readonly own = 0,
    private readonly items: number[] = [],
    private readonly tree: Tree = SINGLE_POINT,
  ) {}

  get total(): number {
    return this.own + treeWeight(this.tree);
  }

  with(item: number): Tally {
    const { costs, items } = this;
    const { switching } = costs;
    const own = this.own + costs.own(item);
    if (!switching) return new Tally(costs, own);
    const tree =
      items.length > 0 ? withPoint(this.tree, (place) => switching.between(items[place], item)) : this.tree;
    return new Tally(costs, own, [...items, item], tree);
  }
}

/** About how many items a budget buys. */
export function expectedItems(budget: Budget, costs: Costs, poolSize: number): number {
  if ('items' in budget) return Math.min(poolSize, budget.items);
  const usual = (mean(range(poolSize), (item) => costs.own(item)) ?? 0) + (costs.switching?.most ?? 0) / 2;
  return Math.min(poolSize, Math.max(1, Math.ceil(budget.units / usual) || 0));
}
