import type { Prediction, PredictionSource } from '../domain/labels/prediction';
import { column, type Database } from './database';
import { raiseRevision } from './settings';

/** With a fingerprint of what it said. */
export type StoredPredictionSource = PredictionSource & { content: string };

export function predictionSource(db: Database): StoredPredictionSource | null {
  return JSON.parse(
    column<string>(db, "SELECT coalesce(prediction_source, 'null') FROM project")[0],
  ) as StoredPredictionSource | null;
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
  db.prepare('UPDATE project SET prediction_source = ?').run(source && JSON.stringify(source));
  raiseRevision(db);
}

/** By item, of these or of all. */
export function predictionsOf(db: Database, ids?: number[]): Map<number, Prediction> {
  const rows = db
    .prepare<[{ ids: string | null }], [number, string]>(
      'SELECT item_id, value FROM predictions WHERE :ids IS NULL OR item_id IN (SELECT value FROM json_each(:ids))',
    )
    .raw()
    .all({ ids: ids ? JSON.stringify(ids) : null });
  return new Map(rows.map(([id, value]) => [id, JSON.parse(value) as Prediction]));
}
