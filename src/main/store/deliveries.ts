import type { Database } from './database';

export interface Delivery {
  id: number;
  file: string;
  format: string;
  receivedAt: string;
  /** How many it has answers for. */
  images: number;
}

export interface StoredAnswer {
  delivery: number;
  itemId: number;
  batch: number | null;
  annotator: string;
  /** Null for a skip. */
  class: string | null;
}

/** The newest first. */
export function allDeliveries(db: Database): Delivery[] {
  return db
    .prepare<[], Delivery>(
      `SELECT id, file, format, received_at AS receivedAt, count(DISTINCT item_id) AS images
       FROM deliveries JOIN answers ON delivery_id = id GROUP BY id ORDER BY id DESC`,
    )
    .all();
}

export function hasDelivery(db: Database, fingerprint: string): boolean {
  return db.prepare('SELECT 1 FROM deliveries WHERE fingerprint = ?').get(fingerprint) !== undefined;
}

export function saveDelivery(
  db: Database,
  delivery: { file: string; format: string; fingerprint: string },
  answers: Omit<StoredAnswer, 'delivery'>[],
): number {
  const { lastInsertRowid: id } = db
    .prepare(
      'INSERT INTO deliveries (file, format, fingerprint, received_at) VALUES (:file, :format, :fingerprint, :now)',
    )
    .run({ ...delivery, now: new Date().toISOString() });
  const insert = db.prepare('INSERT INTO answers VALUES (?, :itemId, :batch, :annotator, :class)');
  for (const answer of answers) insert.run(id, answer);
  return Number(id);
}

export function deleteDelivery(db: Database, id: number): void {
  db.prepare('DELETE FROM deliveries WHERE id = ?').run(id);
}

/** In the order in which they came. */
export function allAnswers(db: Database): StoredAnswer[] {
  return db
    .prepare<[], StoredAnswer>(
      'SELECT delivery_id AS delivery, item_id AS itemId, batch_id AS batch, annotator, class FROM answers ORDER BY rowid',
    )
    .all();
}
