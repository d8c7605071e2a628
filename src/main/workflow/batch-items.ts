import type { Work } from '../common/work';
import { effortCosts, workOrder } from '../selection/cost/effort';
import { positionsOf, rankedItems, type Batch, type RankedItem } from '../store/batches';
import type { Database } from '../store/database';
import { moneyFor } from './pricing';

export interface PricedItem extends RankedItem {
  /** What the ranking costs down to here. */
  totalCost: string | null;
}

export interface BatchItem extends PricedItem {
  /** Its place in the order of labeling, from 1: its rank, unless the effort model knows better. */
  workOrder: number;
}

export function pricedItems(db: Database, { id, pricing }: Batch, length: number): PricedItem[] {
  return rankedItems(db, id, length).map((item) => ({
    ...item,
    totalCost: pricing && moneyFor(pricing, item.units),
  }));
}

/** In rank order. */
export async function batchItems(db: Database, batch: Batch, work: Work): Promise<BatchItem[]> {
  const items = pricedItems(db, batch, batch.budget).map((item) => ({ ...item, workOrder: item.rank }));
  if (batch.pricing?.kind === 'hourly') {
    const costs = effortCosts(batch.pricing, positionsOf(db, batch));
    const order = await workOrder(
      items.length,
      costs,
      work.stage('Putting similar images together', items.length - 1),
    );
    order.forEach((item, place) => (items[item].workOrder = place + 1));
  }
  return items;
}
