import type { Delivery } from '../domain/batches/ledger';
import { addAct } from './acts';
import type { Database } from './database';

export interface StoredDelivery extends Delivery {
  act: number;
  /** A fingerprint of its entries. Null if the project was of format 1. */
  content: string | null;
}

/** The newest first. */
export function allDeliveries(db: Database): StoredDelivery[] {
  return db.rows`SELECT deliveries.id, act_id AS act, file, format, annotator, content, at AS receivedAt,
      (SELECT count(DISTINCT item_id) FROM statements WHERE act_id = acts.id) AS images
    FROM deliveries JOIN acts ON acts.id = act_id ORDER BY deliveries.id DESC`;
}

export function addDelivery(
  db: Database,
  { file, format, annotator, content }: Pick<StoredDelivery, 'file' | 'format' | 'annotator' | 'content'>,
): Pick<StoredDelivery, 'id' | 'act'> {
  return db.rows<StoredDelivery>`INSERT INTO deliveries (act_id, file, format, annotator, content)
    VALUES (${addAct(db, 'delivery', file)}, ${file}, ${format}, ${annotator}, ${content}) RETURNING id,
    act_id AS act`[0];
}

/** The names of its entries that have matched no item so far. */
export function unmatchedIn(db: Database, delivery: number): Set<string> {
  return new Set(db.value<string[]>`SELECT unmatched AS "names:json" FROM deliveries WHERE id = ${delivery}`);
}

export function saveUnmatched(db: Database, delivery: number, names: string[]): void {
  db.run`UPDATE deliveries SET unmatched = ${JSON.stringify(names)} WHERE id = ${delivery}`;
}
