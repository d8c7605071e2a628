import { median } from 'd3-array';
import type { Constraints } from '../../domain/batches/constraints';
import type { Pricing } from '../../domain/prices/pricing';
import type { Database } from '../../store/database';
import { sendableUnder } from '../send/gate';
import { itemPrices } from './item-prices';
import type { CostBasis } from './worker/pool-costs';

export type NotedBasis = { basis: CostBasis; notes: string[] };

/** A flat price or an hourly rate is no part of it, so changing one ranks nothing again. */
export async function costBasis(
  db: Database,
  pricing: Pricing | null,
  { excluded, checks = [] }: Partial<Constraints>,
): Promise<NotedBasis> {
  if (pricing?.kind === 'table') {
    const [isSendable, barred] = [sendableUnder(db), new Set(excluded)];
    const { units, notes } = await itemPrices(db, pricing, (id) => isSendable(id) && !barred.has(id));
    // The vendor takes a check image for one of the pool's, so it costs what those usually do.
    const usual = Math.round(median(units.values()) ?? 0);
    for (const id of checks) units.set(id, usual);
    return { basis: { kind: 'table', units }, notes };
  }
  if (pricing?.kind === 'boxes') return { basis: pricing, notes: [] };
  if (pricing?.kind !== 'hourly') return { basis: { kind: 'equal' }, notes: [] };
  const { baseSeconds, extraSeconds } = pricing;
  return { basis: { kind: 'effort', baseSeconds, extraSeconds }, notes: [] };
}
