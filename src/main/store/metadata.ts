/* The user's tables, as they were last joined to the items. */

import { keyOf, digest } from '../common/digest';
import { plainName, type MetadataTable, type Attribute } from '../domain/attributes/attribute';
import { type Database, column } from './database';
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
  const [id] = column<number>(
    db,
    `INSERT INTO metadata_tables (location, file, inputs, content, report) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET file = excluded.file, inputs = excluded.inputs, content = excluded.content, report = excluded.report RETURNING id`,
    report.location,
    file,
    inputs,
    content,
    JSON.stringify(report),
  );
  db.prepare('DELETE FROM metadata_columns WHERE table_id = ?').run(id);
  const insert = db.prepare('INSERT INTO metadata_columns VALUES (?, ?, ?, ?, ?, ?)');
  for (const attribute of columns)
    insert.run(
      id,
      attribute.name,
      attribute.kind,
      JSON.stringify(attribute.texts),
      bytesOf(attribute),
      JSON.stringify(attribute.disputed),
    );
  raiseRevision(db);
}

export function deleteMetadataTable(db: Database, location: string): void {
  db.prepare('DELETE FROM metadata_tables WHERE location = ?').run(location);
  raiseRevision(db);
}

/** Each table's file as it was read. With a name, just those that have that column. */
export function tableFiles(db: Database, name?: string): { location: string; file: string | null }[] {
  return db
    .prepare<[], { location: string; file: string | null; names: string }>(
      `SELECT location, file, report -> 'columns' AS names FROM metadata_tables ORDER BY id`,
    )
    .all()
    .filter(({ names }) => name === undefined || (JSON.parse(names) as string[]).some(isNamed(name)));
}

/** Of all tables, the earliest first. */
export function metadataColumns(db: Database): Attribute[] {
  return columnsWhere(db, () => true).map(({ name, kind, texts, data }) => ({ name, kind, texts, data }));
}

export function columnsNamed(db: Database, name: string): (JoinedColumn & { location: string })[] {
  return columnsWhere(db, isNamed(name));
}

function isNamed(wanted: string): (name: string) => boolean {
  return (name) => plainName(name) === plainName(wanted);
}

function columnsWhere(
  db: Database,
  isWanted: (name: string) => boolean,
): (JoinedColumn & { location: string })[] {
  const names = column<string>(db, 'SELECT name FROM metadata_columns').filter(isWanted);
  return db
    .prepare<
      [string],
      Pick<Attribute, 'name' | 'kind'> & Record<'location' | 'texts' | 'disputed', string> & { data: Buffer }
    >(
      `SELECT location, name, kind, texts, data, disputed FROM metadata_columns JOIN metadata_tables ON id = table_id
       WHERE name IN (SELECT value FROM json_each(?)) ORDER BY table_id, metadata_columns.rowid`,
    )
    .all(JSON.stringify(names))
    .map(({ texts, data, disputed, ...rest }) => ({
      ...rest,
      texts: JSON.parse(texts) as string[],
      data: new Float64Array(data.buffer, data.byteOffset, data.length / Float64Array.BYTES_PER_ELEMENT),
      disputed: JSON.parse(disputed) as number[],
    }));
}
