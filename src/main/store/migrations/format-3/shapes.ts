import type { LabelOf } from '../../../domain/labels/label';
import type { Database } from '../../database';
import { labelWriter, packed } from '../../label-values';

/** It shares the packing of shapes with the store, since that is the format itself. */
export function packLabels(db: Database): void {
  db.exec(`
    -- The boxes, outlines and masks of a label's objects, as store/shapes.ts packs them. In statements and labels, a
    -- label has only the classes of its objects, and this hash.
    CREATE TABLE shapes (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

    -- Of a large source of labels: a fingerprint of its files, and of all else that its last reading rested on
    CREATE TABLE label_stamps (label_source_id INTEGER PRIMARY KEY REFERENCES label_sources, stamp TEXT NOT NULL) STRICT;
  `);
  const write = labelWriter(db);
  for (const [table, column] of [
    ['statements', 'value'],
    ['statements', 'said'],
    ['labels', 'value'],
  ]) {
    const withObjects = `SELECT DISTINCT ${column} FROM ${table} WHERE ${column} -> '$.objects' <> '[]'`;
    const forms = new Map(
      db
        .prepare<[], string>(withObjects)
        .pluck()
        .all()
        .map((json) => [json, write(packed(JSON.parse(json) as LabelOf<string | number>))]),
    );
    db.function('packed', (json: string) => forms.get(json));
    db.exec(`UPDATE ${table} SET ${column} = packed(${column}) WHERE ${column} -> '$.objects' <> '[]'`);
  }
}
