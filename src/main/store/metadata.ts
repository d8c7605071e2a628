/* The user's tables, as they were last joined to the items. */

import { keyOf, digest } from '../common/digest';
import { plainName, type MetadataTable, type Attribute } from '../domain/attributes/attribute';
import type { Database } from './database';
import { raiseRevision } from './settings';

export interface JoinedColumn extends Attribute {
  /** The items to which two rows give different values. They have the first. */
  disputed: number[];
}

export interface JoinedTable {
  /** Fingerprints: of its file, and of that with the items that it was joined to. */
  file: string | null;
  inputs: string;
  report: MetadataTable;
  columns: JoinedColumn[];
}

/** The earliest first. */
export function metadataTables(db: Database): MetadataTable[] {
  return db.values`SELECT report AS "report:json" FROM metadata_tables ORDER BY id`;
}

export function inputsOfTable(db: Database, location: string): string | undefined {
  return db.value`SELECT inputs FROM metadata_tables WHERE location = ${location}`;
}

/** It differs once a value does. */
export function stateOfMetadata(db: Database): string[] {
  return db.values`SELECT content FROM metadata_tables ORDER BY id`;
}

export function saveMetadataTable(db: Database, { file, inputs, report, columns }: JoinedTable): void {
  const bytesOf = ({ data }: Attribute): Buffer => Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const content = keyOf(
    columns.map((attribute) => [
      attribute.name,
      attribute.texts,
      digest(bytesOf(attribute)),
      ...attribute.disputed,
    ]),
  );
  const id = db.value<number>`INSERT INTO metadata_tables (location, file, inputs, content, report)
    VALUES (${report.location}, ${file}, ${inputs}, ${content}, ${JSON.stringify(report)})
    ON CONFLICT DO UPDATE SET (file, inputs, content, report) =
      (excluded.file, excluded.inputs, excluded.content, excluded.report) RETURNING id`;
  db.run`DELETE FROM metadata_columns WHERE table_id = ${id}`;
  for (const attribute of columns)
    db.run`INSERT INTO metadata_columns VALUES (${id}, ${attribute.name}, ${attribute.kind},
      ${JSON.stringify(attribute.texts)}, ${bytesOf(attribute)}, ${JSON.stringify(attribute.disputed)})`;
  raiseRevision(db);
}

export function moveMetadataTable(db: Database, from: string, to: string): void {
  db.run`UPDATE OR IGNORE metadata_tables SET location = ${to}, report = json_set(report, '$.location', ${to})
    WHERE location = ${from}`;
}

export function deleteMetadataTable(db: Database, location: string): void {
  db.run`DELETE FROM metadata_tables WHERE location = ${location}`;
  raiseRevision(db);
}

/** Each table's file as it was read. With a name, just those that have that column. */
export function tableFiles(db: Database, name?: string): { location: string; file: string | null }[] {
  type Row = { location: string; file: string | null; names: string[] };
  const tables = db.rows<Row>`SELECT location, file, report -> 'columns' AS "names:json"
    FROM metadata_tables ORDER BY id`;
  return tables.filter(({ names }) => name === undefined || names.some(isNamed(name)));
}

/** Of all tables, the earliest first. With a name, just those that have it. */
export function metadataColumns(db: Database, name?: string): (JoinedColumn & { location: string })[] {
  type Row = Omit<JoinedColumn, 'data'> & { location: string; data: Buffer };
  const names = db.values<string>`SELECT name FROM metadata_columns`.filter(isNamed(name));
  const rows = db.rows<Row>`SELECT location, name, kind, texts AS "texts:json", data,
    disputed AS "disputed:json"
    FROM metadata_columns JOIN metadata_tables ON id = table_id
    WHERE name IN ${names} ORDER BY table_id, metadata_columns.rowid`;
  return rows.map(({ data, ...rest }) => ({
    ...rest,
    data: new Float64Array(data.buffer, data.byteOffset, data.length / Float64Array.BYTES_PER_ELEMENT),
  }));
}

function isNamed(wanted: string | undefined): (name: string) => boolean {
  return (name) => wanted === undefined || plainName(name) === plainName(wanted);
}
