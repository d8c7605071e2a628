import type { Batch } from './batches';
import { floatsOf, type Database } from './database';
import { ITEM_COLUMNS, type Item } from './items';

/** A test image is drawn at random and never trained on. A check image has a label already, to score the vendor by. */
export type Role = 'train' | 'test' | 'check';

export interface PickDetails {
  forecast?: { utility: number; randomUtility: number; extrapolated: boolean };
}

export interface RankedId extends PickDetails {
  itemId: number;
  gain?: number;
  /** Its own, in the pricing's units. */
  cost: number;
  /** Under the effort model. */
  position?: Float32Array;
}

export interface LinedUp extends RankedId {
  role: Role;
  /** What the batch costs down to here. */
  units: number;
}

export interface RankedItem extends Item, PickDetails {
  rank: number;
  role: Role;
  gain: number | null;
  /** What the ranking costs down to here. */
  units: number;
  /** What it adds to that. */
  ownUnits: number;
}

/** What each head of a batch's ranking costs. */
export function runningUnits(db: Database, batchId: number): number[] {
  return db
    .prepare<[number], number>('SELECT units FROM picks WHERE batch_id = ? ORDER BY rank')
    .pluck()
    .all(batchId);
}

/** Those of a batch under the effort model, in rank order. */
export function positionsOf(db: Database, { id, budget }: Batch): Float32Array[] {
  return db
    .prepare<[number, number], Buffer>(
      'SELECT position FROM picks WHERE batch_id = ? AND rank <= ? ORDER BY rank',
    )
    .pluck()
    .all(id, budget)
    .map(floatsOf);
}

/** Those to train on. */
export function pickedIds(db: Database, { id, budget }: Batch): number[] {
  return db
    .prepare<[number, number], number>(
      "SELECT item_id FROM picks WHERE batch_id = ? AND rank <= ? AND role = 'train' ORDER BY rank",
    )
    .pluck()
    .all(id, budget);
}

/** The head of a batch's ranking. */
export function rankedItems(db: Database, batchId: number, length: number): RankedItem[] {
  return db
    .prepare<[number, number], Omit<RankedItem, keyof PickDetails> & { details: string }>(
      `SELECT ${ITEM_COLUMNS}, rank, role, gain, units, details,
         units - lag(units, 1, 0) OVER (ORDER BY rank) AS ownUnits
       FROM picks
       JOIN items ON items.id = item_id JOIN roots ON roots.id = root_id
       WHERE batch_id = ? AND rank <= ? ORDER BY rank`,
    )
    .all(batchId, length)
    .map(({ details, ...item }) => ({ ...item, ...(JSON.parse(details) as PickDetails) }));
}

/** Every item of every exported batch, the earliest batch first. */
export function sentPicks(db: Database): { batch: number; itemId: number; role: Role }[] {
  return db
    .prepare<[], { batch: number; itemId: number; role: Role }>(
      "SELECT batch_id AS batch, item_id AS itemId, role FROM batches JOIN picks ON batch_id = batches.id WHERE state <> 'draft' ORDER BY batch_id, rank",
    )
    .all();
}

export function sentCheckIds(db: Database): number[] {
  return sentPicks(db).flatMap(({ itemId, role }) => (role === 'check' ? itemId : []));
}

export function pendingIds(db: Database): number[] {
  return db.prepare<[], number>('SELECT item_id FROM pending_items').pluck().all();
}

/** Those whose files are still there, in the order of their hashes. */
export function pendingItems(db: Database): (Item & { isTest: 0 | 1 })[] {
  return db
    .prepare<[], Item & { isTest: 0 | 1 }>(
      `SELECT ${ITEM_COLUMNS}, items.id IN test_items AS isTest FROM pending_items JOIN items ON items.id = item_id JOIN roots ON roots.id = root_id
       WHERE missing = 0 ORDER BY hash`,
    )
    .all();
}
