import { inTransaction, type Database } from './database';
import { ITEM_COLUMNS, type Item } from './items';

/** All that decides a ranking, besides the pool and the labels. */
export interface RankingSettings {
  strategy: string;
  blockSize: number;
  seed: number;
}

export interface Batch {
  id: number;
  state: 'draft' | 'sent' | 'cancelled';
  settings: RankingSettings;
  budget: number;
  poolSize: number;
  /** How far the ranking has been computed. */
  horizon: number;
  stale: boolean;
  exportedAt: string | null;
  exportedTo: string | null;
}

export interface PickDetails {
  forecast?: { utility: number; randomUtility: number; extrapolated: boolean };
}

export interface RankedId extends PickDetails {
  itemId: number;
  gain?: number;
}

export interface RankedItem extends Item, PickDetails {
  rank: number;
  gain: number | null;
}

/** The newest first. */
export function allBatches(db: Database): Batch[] {
  return db
    .prepare<[], Omit<Batch, 'settings' | 'stale'> & { settings: string; stale: number }>(
      `SELECT id, state, settings, budget, pool_size AS poolSize, stale,
         exported_at AS exportedAt, exported_to AS exportedTo,
         (SELECT count(*) FROM picks WHERE batch_id = batches.id) AS horizon
       FROM batches ORDER BY id DESC`,
    )
    .all()
    .map((row) => ({
      ...row,
      settings: JSON.parse(row.settings) as RankingSettings,
      stale: row.stale === 1,
    }));
}

export function currentDraft(db: Database): Batch | undefined {
  return allBatches(db).find(({ state }) => state === 'draft');
}

export function replaceDraft(
  db: Database,
  { settings, budget, poolSize }: Pick<Batch, 'settings' | 'budget' | 'poolSize'>,
  ranking: RankedId[],
): void {
  inTransaction(db, () => {
    db.prepare("DELETE FROM batches WHERE state = 'draft'").run();
    const { lastInsertRowid: id } = db
      .prepare("INSERT INTO batches (state, settings, budget, pool_size) VALUES ('draft', ?, ?, ?)")
      .run(JSON.stringify(settings), budget, poolSize);
    const insert = db.prepare('INSERT INTO picks VALUES (?, ?, ?, ?, ?)');
    ranking.forEach(({ itemId, gain, ...details }, place) =>
      insert.run(id, place + 1, itemId, gain ?? null, JSON.stringify(details)),
    );
  });
}

export function setDraftBudget(db: Database, budget: number): void {
  db.prepare("UPDATE batches SET budget = ? WHERE state = 'draft'").run(budget);
}

export function markDraftStale(db: Database): void {
  db.prepare("UPDATE batches SET stale = 1 WHERE state = 'draft'").run();
}

/** The head of a batch's ranking. */
export function rankedItems(db: Database, batchId: number, length: number): RankedItem[] {
  return db
    .prepare<[number, number], Omit<RankedItem, keyof PickDetails> & { details: string }>(
      `SELECT ${ITEM_COLUMNS}, rank, gain, details FROM picks
       JOIN items ON items.id = item_id JOIN roots ON roots.id = root_id
       WHERE batch_id = ? AND rank <= ? ORDER BY rank`,
    )
    .all(batchId, length)
    .map(({ details, ...item }) => ({ ...item, ...(JSON.parse(details) as PickDetails) }));
}

/** Freezes a batch as it was exported. Its items are then pending. */
export function markSent(db: Database, { id, budget }: Batch, folder: string): void {
  db.prepare('DELETE FROM picks WHERE batch_id = ? AND rank > ?').run(id, budget);
  db.prepare(
    "UPDATE batches SET state = 'sent', budget = ?, exported_at = ?, exported_to = ? WHERE id = ?",
  ).run(budget, new Date().toISOString(), folder, id);
}

export function markCancelled(db: Database, batchId: number): void {
  db.prepare("UPDATE batches SET state = 'cancelled' WHERE id = ?").run(batchId);
}

export function countPending(db: Database): number {
  return db.prepare<[], number>('SELECT count(*) FROM pending_items').pluck().get() ?? 0;
}
