import { UserError } from '../common/messages/errors';
import type { Batch } from '../domain/batches/batch';
import type { BoxRange } from '../domain/prices/box-count';
import type { Pricing } from '../domain/prices/pricing';
import type { Audit } from '../domain/results/audit';
import type { SavedForecast } from '../domain/results/forecast';
import type { Database } from './database';
import { labelJson, type StoredLabel } from './label-values';
import { raiseRevision } from './settings';

/** Where a batch ends. */
export interface Spending {
  pricing: Pricing | null;
  /** The budget, if it was given in money. */
  money: string | null;
  /** The budget, if it was given in items. */
  budget: number | null;
  /** How many items that comes to. */
  size: number;
}

export interface StoredBatch
  extends
    Spending,
    Pick<
      Batch,
      | 'id'
      | 'state'
      | 'settings'
      | 'notes'
      | 'poolSize'
      | 'horizon'
      | 'exportedAt'
      | 'exportedTo'
      | 'examples'
    > {
  /** What its items cost together, in the pricing's units. */
  units: number;
  /** With a price for each box. */
  boxes: BoxRange | null;
  agreedCost: string | null;
  /** It was frozen for the owner to label. */
  isTaken: 0 | 1;
  forecast: SavedForecast | null;
  audit: Audit | null;
}

/** The newest first. */
export function allBatches(db: Database): StoredBatch[] {
  return db.rows`SELECT id, state, settings AS "settings:json", notes AS "notes:json",
    pricing AS "pricing:json",
      money, budget, size, pool_size AS poolSize, exported_at AS exportedAt, exported_to AS exportedTo,
      agreed_cost AS agreedCost, is_taken AS isTaken, forecast AS "forecast:json",
      (SELECT json_object('maxError', max_error, 'maxClassLoss', max_class_loss, 'covers', covers, 'saves', saves)
        FROM audits WHERE batch_id = batches.id) AS "audit:json",
      (SELECT units FROM picks WHERE batch_id = batches.id AND rank = size) AS units,
      (SELECT details -> 'boxes' FROM picks WHERE batch_id = batches.id AND rank = size) AS "boxes:json",
      (SELECT count(*) FROM examples WHERE batch_id = batches.id) AS examples,
      (SELECT max(rank) FROM picks WHERE batch_id = batches.id) AS horizon
    FROM batches ORDER BY id DESC`;
}

export function findBatch(db: Database, id: number): StoredBatch {
  const batch = allBatches(db).find((candidate) => candidate.id === id);
  if (!batch) throw new UserError({ text: `There is no batch ${id}.`, remedy: 'listBatches' });
  return batch;
}

/** What is fixed of a pick when it is first exported. */
export interface Frozen {
  rank: number;
  key: string;
  /** A check's label. */
  truth: StoredLabel | null;
}

/** Makes a draft a batch that is out for labeling. Its items are then pending. */
export function freezeDraft(
  db: Database,
  { id, money, budget, size, forecast }: StoredBatch,
  picks: Frozen[],
): void {
  db.exec('DELETE FROM draft; DELETE FROM ranking');
  db.run`UPDATE batches SET state = 'sent', money = ${money}, budget = ${budget}, size = ${size},
    forecast = ${JSON.stringify(forecast)} WHERE id = ${id}`;
  db.run`DELETE FROM picks WHERE batch_id = ${id} AND rank > ${size}`;
  const freeze = db.prepare('UPDATE picks SET key = ?, truth = ? WHERE batch_id = ? AND rank = ?');
  for (const { rank, key, truth } of picks) freeze.run(key, labelJson(truth), id, rank);
}

export interface Export {
  at: string;
  folder: string;
  cost: string | null;
  /** Their ids. */
  examples: number[];
}

export function recordExport(db: Database, id: number, { at, folder, cost, examples }: Export): void {
  db.run`UPDATE batches SET exported_at = ${at}, exported_to = ${folder},
    agreed_cost = ${cost} WHERE id = ${id}`;
  const show = db.prepare('INSERT OR IGNORE INTO examples VALUES (?, ?)');
  for (const example of examples) show.run(id, example);
}

/** The owner labels it, so it has a time and no folder. */
export function markTaken(db: Database, id: number, at: string): void {
  db.run`UPDATE batches SET exported_at = ${at}, is_taken = 1 WHERE id = ${id}`;
}

export function markCancelled(db: Database, id: number): void {
  db.run`UPDATE batches SET state = 'cancelled' WHERE id = ${id}`;
  raiseRevision(db);
}
