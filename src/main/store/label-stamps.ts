import type { Database } from './database';

export function stampOfSource(db: Database, labelSource: number): string | undefined {
  return db.value`SELECT stamp FROM label_stamps WHERE label_source_id = ${labelSource}`;
}

export function saveStamp(db: Database, labelSource: number, stamp: string): void {
  db.run`INSERT OR REPLACE INTO label_stamps VALUES (${labelSource}, ${stamp})`;
}
