import type { Delivery } from '../domain/batches/ledger';
import { addAct } from './acts';
import { column, type Database } from './database';

export interface StoredDelivery extends Delivery {
  act: number;
  /** A fingerprint of its entries. Null if the project was of format 1. */
  content: string | null;
}

/** The newest first. */
export function allDeliveries(db: Database): StoredDelivery[] {
  return db
    .prepare<[], StoredDelivery>(
      `SELECT deliveries.id, act_id AS act, file, format, annotator, content, at AS receivedAt,
         (SELECT count(DISTINCT item_id) FROM statements WHERE act_id = acts.id) AS images
       FROM deliveries JOIN acts ON acts.id = act_id ORDER BY deliveries.id DESC`,
    )
    .all();
}

export function addDelivery(
  db: Database,
  delivery: Pick<StoredDelivery, 'file' | 'format' | 'annotator' | 'content'>,
): Pick<StoredDelivery, 'id' | 'act'> {
  const act = addAct(db, 'delivery', delivery.file);
  const [id] = column<number>(
    db,
    'INSERT INTO deliveries (act_id, file, format, annotator, content) VALUES (:act, :file, :format, :annotator, :content) RETURNING id',
    { ...delivery, act },
  );
  return { id, act };
}

/** The names of its entries that have matched no item so far. */
export function unmatchedIn(db: Database, delivery: number): Set<string> {
  return new Set(
    JSON.parse(column<string>(db, 'SELECT unmatched FROM deliveries WHERE id = ?', delivery)[0]) as string[],
  );
}

export function saveUnmatched(db: Database, delivery: number, names: string[]): void {
  db.prepare('UPDATE deliveries SET unmatched = ? WHERE id = ?').run(JSON.stringify(names), delivery);
}
