import Big from 'big.js';
import { range, sum } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { moneyFor, writeAmount } from '../../domain/prices/pricing';
import { Tally } from '../../selection/cost/costs';
import { effortCosts } from '../../selection/cost/effort';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { positionsOf } from '../../store/picks';
import type { BatchItem } from '../draft/batch-items';

/** Stretches of the work order, as equal as can be, the longest first. */
export function splitIntoPackages<T>(items: T[], packages: number): T[][] {
  if (packages > items.length)
    throw new UserError(`${count(items.length, 'image')} cannot make ${packages} jobs. Ask for fewer.`);
  const startOf = (place: number): number =>
    place * Math.floor(items.length / packages) + Math.min(place, items.length % packages);
  return range(packages).map((place) => items.slice(startOf(place), startOf(place + 1)));
}

/** What the packages cost together. By the hour, each has its own tree and is paid in whole cents, so splitting can cost more. */
export function costOfPackages(db: Database, batch: StoredBatch, packages: BatchItem[][]): string | null {
  const { pricing, money } = batch;
  if (!pricing) return null;
  const total = writeAmount(
    packages.reduce((all, items) => all.plus(moneyFor(pricing, unitsOf(db, batch, items))), new Big(0)),
  );
  if (money !== null && new Big(total).gt(money))
    throw new UserError(
      `As ${count(packages.length, 'job')} the batch costs ${total}, over its budget of ${money}. Make fewer jobs, or select again with less.`,
    );
  return total;
}

function unitsOf(db: Database, batch: StoredBatch, items: BatchItem[]): number {
  if (batch.pricing?.kind === 'hourly') {
    const empty = new Tally(effortCosts(batch.pricing, positionsOf(db, batch)));
    return items.reduce((tally, { rank }) => tally.with(rank - 1), empty).total;
  }
  return sum(items, ({ ownUnits }) => ownUnits);
}
