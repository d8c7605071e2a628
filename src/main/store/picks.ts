import type { RankedImage, Role } from '../domain/batches/batch';
import type { Item } from '../domain/items/item';
import type { BoxEstimate } from '../domain/prices/box-count';
import type { Frozen, StoredBatch } from './batches';
import { floatsOf, type Database } from './database';
import { ITEM_COLUMNS, itemNamer } from './items';

export type PickDetails = Pick<RankedImage, 'forecast' | 'region' | 'boxes'>;

export interface RankedId extends PickDetails {
  itemId: number;
  gain?: number;
  /** Its own, in the pricing's units. */
  cost: number;
  /** Under the effort model. */
  position?: Float32Array;
  /** With a price for each box. */
  estimate?: BoxEstimate;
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

/** What each prefix of a batch's ranking costs. */
export function runningUnits(db: Database, batchId: number): number[] {
  return db.values`SELECT units FROM picks WHERE batch_id = ${batchId} ORDER BY rank`;
}

/** Those of a batch under the effort model, in rank order. */
export function positionsOf(db: Database, { id, size }: StoredBatch): Float32Array[] {
  return db.values<Buffer>`SELECT position FROM picks
    WHERE batch_id = ${id} AND rank <= ${size} ORDER BY rank`.map(floatsOf);
}

/** Those to train on. */
export function pickedIds(db: Database, { id, size }: StoredBatch): number[] {
  return db.values`SELECT item_id FROM picks
    WHERE batch_id = ${id} AND rank <= ${size} AND role = 'train' ORDER BY rank`;
}

/** None, of a draft. */
export function idsInBatch(db: Database, batchId: number): number[] {
  return db.values`SELECT item_id FROM sent_picks WHERE batch_id = ${batchId}`;
}

/** The prefix of a batch's ranking. */
export function rankedItems(db: Database, batchId: number, length: number): RankedItem[] {
  const rows = db.rows<RankedItem & { details: PickDetails }>`SELECT ${ITEM_COLUMNS}, rank, role, gain, units,
      details AS "details:json", units - lag(units, 1, 0) OVER (ORDER BY rank) AS ownUnits
    FROM picks JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id
    WHERE batch_id = ${batchId} AND rank <= ${length} ORDER BY rank`;
  return rows.map(({ details, ...item }) => ({ ...item, ...details }));
}

export interface SentPick extends Frozen {
  batch: number;
  itemId: number;
  /** As reports give it. */
  path: string;
  hash: string;
  role: Role;
  ownUnits: number;
}

/** Every item of every exported batch, in the order of their batches and ranks. */
export function sentPicks(db: Database): SentPick[] {
  const nameOf = itemNamer(db);
  const picks = db.rows<SentPick & Pick<Item, 'folder'>>`SELECT batch_id AS batch, rank, item_id AS itemId,
      folder, path, hash, role, key, truth AS "truth:json",
      units - lag(units, 1, 0) OVER (PARTITION BY batch_id ORDER BY rank) AS ownUnits
    FROM sent_picks JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id
    ORDER BY batch_id, rank`;
  return picks.map((pick) => Object.assign(pick, { path: nameOf(pick) }));
}

/** The hashes of the pictures that a vendor has had, to label or as examples. */
export function shownHashes(db: Database): Set<string> {
  return new Set(
    db.values<string>`SELECT hash FROM items
      WHERE id IN (SELECT item_id FROM sent_picks UNION SELECT item_id FROM examples)`,
  );
}

/** By item, the batch that its label is awaited from. */
export function awaitedFrom(db: Database): Map<number, number> {
  return new Map(db.pairs<number, number>`SELECT item_id, batch_id FROM pending_picks ORDER BY batch_id`);
}

export function pendingIds(db: Database): number[] {
  return db.values`SELECT item_id FROM pending_items`;
}

/** Those whose files are still there, in the order of their hashes. */
export function pendingItems(db: Database): (Item & { isTest: 0 | 1 })[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, items.id IN test_items AS isTest
    FROM pending_items JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id
    WHERE missing = 0 ORDER BY hash`;
}

export function testIds(db: Database): number[] {
  return db.values`SELECT id FROM test_items`;
}

/** The different pictures that were bought as a test sample, less those that a cancelled batch never brought back. */
export function countTestImages(db: Database): number {
  return db.value`SELECT count(DISTINCT hash) FROM items WHERE id IN test_items
    AND id IN (SELECT item_id FROM known_labels UNION SELECT item_id FROM sent_picks WHERE state = 'sent')`;
}

/** The items that were bought for their worth, and not by lot. */
export function chosenByStrategies(db: Database): Set<number> {
  return new Set(db.values<number>`SELECT item_id FROM picks JOIN batches ON id = batch_id
    WHERE state <> 'draft' AND rank <= size AND role = 'train' AND settings ->> 'strategy' IS NOT 'random'
    UNION SELECT id FROM items WHERE hash IN (
      SELECT hash FROM own_picks JOIN items ON id = item_id WHERE role = 'train' AND strategy <> 'random')`);
}

/** It is to test or to audit a model. */
export function isMeasuring(db: Database, id: number): boolean {
  return Boolean(db.value<number>`SELECT ${id} IN test_items OR EXISTS (SELECT 1 FROM picks JOIN batches ON batches.id = batch_id
    WHERE item_id = ${id} AND role IN ('test', 'audit') AND state <> 'cancelled')`);
}
