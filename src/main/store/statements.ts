// What anyone has said of a label. It is kept as it was said; `labels` has what counts.
import type { Label } from '../domain/labels/label';
import type { Authority, HistoryEntry, StatementKind } from '../domain/labels/record';
import type { Database } from './database';
import {
  dropUnusedShapes,
  labelReader,
  labelWriter,
  packed,
  type PackedLabel,
  type StoredLabel,
} from './label-values';
import { sql, type Sql } from './sql';

export interface NewStatement {
  itemId: number;
  kind: StatementKind;
  value?: StoredLabel | null;
  /** As it was spelled. */
  said?: Label | null;
  author?: string;
  /** The export that it answers. */
  batch?: number | null;
}

export interface PackedStatement extends Omit<NewStatement, 'value' | 'said'> {
  value?: PackedLabel<number> | null;
  said?: PackedLabel | null;
}

export interface Statement<Value = StoredLabel> extends Required<Omit<PackedStatement, 'value'>> {
  value: Value | null;
  id: number;
  act: number;
  labelSource: number;
  authority: Authority;
  /** It answers an image that was sent as a check. */
  isCheck: 0 | 1;
  /** Its source of labels has been removed. */
  isRemoved: 0 | 1;
  /** It is of an edit, and not of a file. */
  isByHand: 0 | 1;
}

const IS_RECEIVED = sql`label_source_id IN (SELECT id FROM label_sources WHERE kind = 'received')`;

type Origin = Pick<Statement, 'act' | 'labelSource' | 'authority'>;

export function addStatements(db: Database, origin: Origin, statements: NewStatement[]): void {
  addPackedStatements(
    db,
    origin,
    statements.map(({ value, said, ...rest }) => ({
      ...rest,
      value: value && packed(value),
      said: said && packed(said),
    })),
  );
}

export function addPackedStatements(
  db: Database,
  { act, labelSource, authority }: Origin,
  statements: PackedStatement[],
): void {
  const write = labelWriter(db);
  const insert = db.prepare(
    `INSERT INTO statements (act_id, item_id, label_source_id, authority, author, kind, value, said, batch_id)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  for (const { itemId, kind, value, said, author = '', batch = null } of statements)
    insert.run(act, itemId, labelSource, authority, author, kind, write(value), write(said), batch);
}

/** The earliest first. */
function packedWhere(db: Database, condition: Sql): Statement<PackedLabel<number>>[] {
  return db.rows`SELECT statements.id, act_id AS act, item_id AS itemId, label_source_id AS labelSource,
      authority, author, statements.kind, value AS "value:json", said AS "said:json", batch_id AS batch,
      removed_by IS NOT NULL AS isRemoved, (SELECT kind = 'edit' FROM acts WHERE acts.id = act_id) AS isByHand,
      batch_id IS NOT NULL
        AND (batch_id, item_id) IN (SELECT batch_id, item_id FROM picks WHERE role = 'check') AS isCheck
    FROM statements JOIN label_sources ON label_sources.id = label_source_id
    WHERE ${condition} ORDER BY act_id, statements.id`;
}

function statementsWhere(db: Database, condition: Sql): Statement[] {
  const read = labelReader(db);
  return packedWhere(db, condition).map((one) => Object.assign(one, { value: one.value && read(one.value) }));
}

export function statementsOn(db: Database, ids: number[]): Statement[] {
  return statementsWhere(db, sql`item_id IN ${ids}`);
}

export function packedStatementsOn(db: Database, ids: number[]): Statement<PackedLabel<number>>[] {
  return packedWhere(db, sql`item_id IN ${ids}`);
}

export function statementsIn(db: Database, act: number): Statement[] {
  return statementsWhere(db, sql`act_id = ${act}`);
}

/** By item, the last thing that a source of labels has said. */
export function lastStatementsOf(
  db: Database,
  labelSource: number,
): Map<number, Statement<PackedLabel<number>>> {
  return new Map(packedWhere(db, sql`label_source_id = ${labelSource}`).map((last) => [last.itemId, last]));
}

/** In the order in which they were first answered. */
export function answeredIds(db: Database): number[] {
  return db.values`SELECT item_id FROM statements WHERE ${IS_RECEIVED} GROUP BY item_id ORDER BY min(id)`;
}

/** Every label that is said anywhere, once. */
export function statedValues(db: Database): PackedLabel<number>[] {
  return db.values`SELECT DISTINCT value AS "value:json" FROM statements
    WHERE value IS NOT NULL AND label_source_id IN (SELECT id FROM label_sources WHERE removed_by IS NULL)`;
}

export function itemsStating(db: Database, values: PackedLabel<number>[]): number[] {
  return db.values`SELECT DISTINCT item_id FROM statements
    WHERE label_source_id IN (SELECT id FROM label_sources)
    AND value IN ${values.map((value) => JSON.stringify(value))}`;
}

/** In the order in which they first answered. */
export function vendorAuthors(db: Database): string[] {
  return db.values`SELECT author FROM statements WHERE ${IS_RECEIVED} GROUP BY author ORDER BY min(id)`;
}

/** By statement, when and in what it came. */
export function originsOn(db: Database, itemId: number): Map<number, Pick<HistoryEntry, 'at' | 'origin'>> {
  return new Map(db.pairs`SELECT statements.id,
      json_object('at', at, 'origin', iif(label_sources.kind IN ('folder', 'table'), location, file))
        AS "origin:json"
    FROM statements JOIN acts ON acts.id = statements.act_id
    JOIN label_sources ON label_sources.id = label_source_id
    LEFT JOIN deliveries ON deliveries.act_id = acts.id WHERE item_id = ${itemId}`);
}

/** Whether anything that has been said could still count, or belongs to a ledger. */
export function hasLiveStatements(db: Database): boolean {
  return Boolean(db.value<number>`SELECT EXISTS (SELECT 1 FROM labels) OR EXISTS (SELECT 1 FROM deliveries)
    OR EXISTS (SELECT 1 FROM picks WHERE truth IS NOT NULL) OR EXISTS (SELECT 1 FROM audits)`);
}

/** For when none counts. A source of labels that comes back is then read anew. */
export function forgetStatements(db: Database): void {
  db.exec('DELETE FROM statements; DELETE FROM touched_items; UPDATE label_sources SET content = NULL');
  dropUnusedShapes(db);
}
