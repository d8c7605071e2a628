import { inTransaction, type Database } from './database';
import type { LinedUp } from './picks';

export interface RankingSettings {
  strategy: string;
  options: Record<string, string | number | undefined>;
  blockSize: number;
  seed: number;
  folderCap: { most: number; depth: number } | null;
  testSample: number;
  checks: number;
}

/** Amounts of money are decimals in text, so that they are exact. */
export type Pricing =
  | { kind: 'flat'; price: string }
  | { kind: 'table'; file: string; otherwise?: string }
  | { kind: 'hourly'; rate: string; baseSeconds: number; extraSeconds: number };

/** Where a batch ends. */
export interface Spending {
  pricing: Pricing | null;
  /** The budget, if it was given in money. */
  money: string | null;
  /** The budget, if it was given in items. */
  asked: number | null;
  /** How many items that comes to. */
  budget: number;
}

export interface Batch extends Spending {
  id: number;
  state: 'draft' | 'sent' | 'cancelled';
  settings: RankingSettings;
  fingerprint: string;
  notes: string[];
  /** What its items cost together, in the pricing's units. */
  units: number;
  poolSize: number;
  /** How far the ranking has been computed. */
  horizon: number;
  stale: boolean;
  exportedAt: string | null;
  exportedTo: string | null;
  agreedCost: string | null;
}

type BatchRow = Omit<Batch, 'settings' | 'notes' | 'pricing' | 'stale'> &
  Record<'settings' | 'notes' | 'pricing', string> & { stale: number };

/** The newest first. */
export function allBatches(db: Database): Batch[] {
  return db
    .prepare<[], BatchRow>(
      `SELECT id, state, settings, fingerprint, notes, pricing, money, asked, budget, pool_size AS poolSize, stale,
         exported_at AS exportedAt, exported_to AS exportedTo, agreed_cost AS agreedCost,
         (SELECT units FROM picks WHERE batch_id = batches.id AND rank = budget) AS units,
         (SELECT max(rank) FROM picks WHERE batch_id = batches.id) AS horizon
       FROM batches ORDER BY id DESC`,
    )
    .all()
    .map((row) => ({
      ...row,
      settings: JSON.parse(row.settings) as RankingSettings,
      notes: JSON.parse(row.notes) as string[],
      pricing: JSON.parse(row.pricing) as Pricing | null,
      stale: row.stale === 1,
    }));
}

export function currentDraft(db: Database): Batch | undefined {
  return allBatches(db).find(({ state }) => state === 'draft');
}

export function replaceDraft(
  db: Database,
  draft: Spending & Pick<Batch, 'settings' | 'fingerprint' | 'notes' | 'poolSize'>,
  picks: LinedUp[],
): void {
  const { settings, notes, pricing } = draft;
  inTransaction(db, () => {
    db.prepare("DELETE FROM batches WHERE state = 'draft'").run();
    const { lastInsertRowid: id } = db
      .prepare(
        `INSERT INTO batches (state, settings, fingerprint, notes, pricing, money, asked, budget, pool_size)
         VALUES ('draft', :settings, :fingerprint, :notes, :pricing, :money, :asked, :budget, :poolSize)`,
      )
      .run({
        ...draft,
        settings: JSON.stringify(settings),
        notes: JSON.stringify(notes),
        pricing: JSON.stringify(pricing),
      });
    const insert = db.prepare('INSERT INTO picks VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
    picks.forEach(({ itemId, role, gain, units, position, forecast }, place) =>
      insert.run(
        id,
        place + 1,
        itemId,
        role,
        gain ?? null,
        units,
        position ?? null,
        JSON.stringify({ forecast }),
      ),
    );
  });
}

export function setDraftSpending(db: Database, { money, asked, budget }: Spending): void {
  db.prepare("UPDATE batches SET money = ?, asked = ?, budget = ? WHERE state = 'draft'").run(
    money,
    asked,
    budget,
  );
}

/** Freezes a batch as it was exported. Its items are then pending. */
export function markSent(
  db: Database,
  { id, money, budget }: Batch,
  folder: string,
  cost: string | null,
): void {
  db.prepare('DELETE FROM picks WHERE batch_id = ? AND rank > ?').run(id, budget);
  db.prepare(
    "UPDATE batches SET state = 'sent', money = ?, budget = ?, exported_at = ?, exported_to = ?, agreed_cost = ? WHERE id = ?",
  ).run(money, budget, new Date().toISOString(), folder, cost, id);
}

export function markCancelled(db: Database, batchId: number): void {
  db.prepare("UPDATE batches SET state = 'cancelled' WHERE id = ?").run(batchId);
  // What goes back to the pool is like any other image again.
  db.prepare(
    "UPDATE picks SET role = 'train' WHERE batch_id = ? AND item_id NOT IN (SELECT item_id FROM labels)",
  ).run(batchId);
}
