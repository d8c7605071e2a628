import type { Prediction, PredictionSource } from '../domain/labels/prediction';
import type { Database } from './database';
import { raiseRevision } from './settings';
import { sql } from './sql';

/** With a fingerprint of what it said. */
export type StoredPredictionSource = PredictionSource & { content: string };

export function predictionSource(db: Database): StoredPredictionSource | null {
  return db.value`SELECT prediction_source AS "source:json" FROM project`;
}

/** They take the place of any others. Each comes as its item and its JSON. */
export function savePredictions(
  db: Database,
  source: StoredPredictionSource | null,
  predictions: [number, string][],
): void {
  db.exec('DELETE FROM predictions');
  const insert = db.prepare('INSERT INTO predictions VALUES (?, ?)');
  for (const row of predictions) insert.run(row);
  db.run`UPDATE project SET prediction_source = ${source && JSON.stringify(source)}`;
  raiseRevision(db);
}

/** By item, of these or of all. */
export function predictionsOf(db: Database, ids?: number[]): Map<number, Prediction> {
  const wanted = ids ? sql`item_id IN ${ids}` : true;
  return new Map(db.pairs`SELECT item_id, value AS "value:json" FROM predictions WHERE ${wanted}`);
}
