import { groups, range, sort } from 'd3-array';
import type { Work } from '../../common/control/work';
import { seeded } from '../../compute/random';
import type { RankedImage } from '../../domain/batches/batch';
import { moneyFor } from '../../domain/prices/pricing';
import { effortCosts, workOrder } from '../../selection/cost/effort';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { itemNamer } from '../../store/items';
import { positionsOf, rankedItems, type RankedItem } from '../../store/picks';

type PricedItem = RankedItem & Pick<RankedImage, 'name' | 'totalCost' | 'totalSeconds'>;

export interface BatchItem extends PricedItem {
  /** Its place in the order of labeling, from 1: in rank order, unless the effort model knows better. */
  workOrder: number;
}

export function pricedItems(db: Database, { id, pricing }: StoredBatch, length: number): PricedItem[] {
  const nameOf = itemNamer(db);
  return rankedItems(db, id, length).map((item) => ({
    ...item,
    name: nameOf(item),
    totalCost: pricing && moneyFor(pricing, item.units),
    ...(pricing?.kind === 'hourly' && { totalSeconds: item.units / 1000 }),
  }));
}

/** In rank order. */
export async function batchItems(db: Database, batch: StoredBatch, work: Work): Promise<BatchItem[]> {
  const items = pricedItems(db, batch, batch.size).map((item) => ({ ...item, workOrder: item.rank }));
  const order =
    batch.pricing?.kind === 'hourly'
      ? await workOrder(
          items.length,
          effortCosts(batch.pricing, positionsOf(db, batch)),
          work.stage('Putting similar images together', items.length - 1),
        )
      : withExtrasHidden(items, batch.settings.seed);
  order.forEach((item, place) => (items[item].workOrder = place + 1));
  return items;
}

/** Each role is spread evenly, so that every job gets its share. A check's spot within its stretch cannot be foreseen. */
function withExtrasHidden(items: RankedItem[], seed: number): number[] {
  const random = seeded(seed, 'work order', items[0].hash);
  const spots = groups(range(items.length), (place) => items[place].role).flatMap(([, places]) =>
    places.map((place, turn) => ({ place, spot: (turn + random()) / places.length })),
  );
  return sort(spots, ({ spot }) => spot).map(({ place }) => place);
}
