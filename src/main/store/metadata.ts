/* The user's tables, as they were last joined to the items. */

import { keyOf, digest } from '../common/digest';
import type { MetadataTable, Attribute } from '../domain/attribute';
import { type Database, column } from './database';
import { raiseRevision } from './settings';

export interface JoinedTable {
  /** A fingerprint of its file, and of the items that it was joined to. */
  inputs: string;
  report: MetadataTable;
  columns: Attribute[];
}

/** The earliest first. */
export function metadataTables(db: Database): MetadataTable[] {
  return column<string>(db, 'SELECT report FROM metadata_tables ORDER BY id').map(
    (report) => JSON.parse(report) as MetadataTable,
  );
}

export function inputsOfTable(db: Database, location: string): string | undefined {
  return column<string>(db, 'SELECT inputs FROM metadata_tables WHERE location = ?', location).at(0);
}

/** It differs once a value does. */
export function stateOfMetadata(db: Database): string[] {
  return column(db, 'SELECT content FROM metadata_tables ORDER BY id');
}

export function saveMetadataTable(db: Database, { inputs, report, columns }: JoinedTable): void {
  const bytesOf = ({ data }: Attribute): Buffer => Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const content = keyOf(
    columns.map((attribute) => [attribute.name, attribute.texts, digest(bytesOf(attribute))]),
  );
  const [id] = column<number>(
    db,
    `INSERT INTO metadata_tables (location, inputs, content, report) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET inputs = excluded.inputs, content = excluded.content, report = excluded.report RETURNING id`,
    report.location,
    inputs,
    content,
    JSON.stringify(report),
  );
  db.prepare('DELETE FROM metadata_columns WHERE table_id = ?').run(id);
  const insert = db.prepare('INSERT INTO metadata_columns VALUES (?, ?, ?, ?, ?)');
  for (const attribute of columns)
    insert.run(id, attribute.name, attribute.kind, JSON.stringify(attribute.texts), bytesOf(attribute));
  raiseRevision(db);
}

export function deleteMetadataTable(db: Database, location: string): void {
  db.prepare('DELETE FROM metadata_tables WHERE location = ?').run(location);
  raiseRevision(db);
}

/** Of all tables, the earliest first. */
export function metadataColumns(db: Database): Attribute[] {
  return db
    .prepare<[], Pick<Attribute, 'name' | 'kind'> & { texts: string; data: Buffer }>(
      'SELECT name, kind, texts, data FROM metadata_columns ORDER BY table_id, rowid',
    )
    .all()
    .map(({ name, kind, texts, data }) => ({
      name,
      kind,
      texts: JSON.parse(texts) as string[],
      data: new Float64Array(data.buffer, data.byteOffset, data.length / Float64Array.BYTES_PER_ELEMENT),
    }));
}
