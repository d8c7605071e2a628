// The labels that count, as they were last derived from the statements.
import type { Item } from '../domain/items/item';
import type { Authority, LabelText } from '../domain/labels/label';
import { column, type Database } from './database';
import { ITEM_COLUMNS, type StoredItem } from './items';

export interface LabeledItem extends Item {
  label: LabelText;
  /** Its bytes have changed since it was added. */
  changed: 0 | 1;
  /** The label is a vendor's. */
  received: 0 | 1;
  isTest: 0 | 1;
  /** It is in a group or a burst that is kept for testing, so it trains nothing. */
  isHeldOut: 0 | 1;
}

export interface DerivedLabel {
  labelSource: number;
  authority: Authority;
  label: LabelText;
  stands: boolean;
}

/** Those whose files are still there, in the order of their hashes. */
export function labeledItems(db: Database): LabeledItem[] {
  return db
    .prepare<[], LabeledItem>(
      `SELECT ${ITEM_COLUMNS}, value ->> '$' AS label, changed, authority = 'vendor' AS received, items.id IN test_items AS isTest,
         items.id IN (SELECT id FROM held_out_items UNION SELECT id FROM test_burst_items) AS isHeldOut
       FROM known_labels CROSS JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id
       WHERE missing = 0 ORDER BY hash, label`,
    )
    .all();
}

/** Those whose files are still there, in the order of their hashes. */
export function modelLabeledItems(db: Database): (Item & { label: LabelText })[] {
  return db
    .prepare<[], Item & { label: LabelText }>(
      `SELECT ${ITEM_COLUMNS}, value ->> '$' AS label FROM model_labels
       CROSS JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id WHERE missing = 0 ORDER BY hash`,
    )
    .all();
}

/** By item, people's labels on these. */
export function labelsOf(db: Database, ids: number[]): Map<number, LabelText> {
  const sql =
    "SELECT item_id, value ->> '$' FROM known_labels WHERE item_id IN (SELECT value FROM json_each(?))";
  return new Map(db.prepare<[string], [number, LabelText]>(sql).raw().all(JSON.stringify(ids)));
}

export function countModelLabels(db: Database): number {
  return column<number>(
    db,
    'SELECT count(*) FROM model_labels CROSS JOIN items ON id = item_id WHERE missing = 0',
  )[0];
}

/** The paths of the labeled items whose files are gone. */
export function missingLabeled(db: Database): string[] {
  return column(
    db,
    'SELECT path FROM known_labels CROSS JOIN items ON id = item_id WHERE missing = 1 ORDER BY path',
  );
}

/** Each label that stands, and on how many items whose files are there people have put it. */
export function labelCounts(db: Database): [LabelText, number][] {
  return db
    .prepare<[], [string, number]>(
      `SELECT value, sum(NOT missing AND authority <> 'model') FROM labels CROSS JOIN items ON id = item_id
       WHERE stands GROUP BY value`,
    )
    .raw()
    .all()
    .map(([value, items]) => [JSON.parse(value) as LabelText, items]);
}

/** It differs once a label does. */
export function stateOfLabels(db: Database): string {
  return column<string>(
    db,
    `SELECT coalesce(group_concat(item_id || authority || value), '') FROM labels WHERE stands`,
  )[0];
}

export interface TouchedItem extends Pick<StoredItem, 'id' | 'folder' | 'path' | 'hash' | 'missing'> {
  label: LabelText | null;
}

/** Takes away the labels that have to be derived again, and returns their items with the one that stood. */
export function takeTouchedItems(db: Database): TouchedItem[] {
  const touched = db
    .prepare<[], TouchedItem>(
      `SELECT id, (SELECT folder FROM sources WHERE id = source_id) AS folder, path, hash, missing, value AS label
       FROM touched_items CROSS JOIN items ON id = touched_items.item_id
       LEFT JOIN labels ON labels.item_id = id AND stands ORDER BY path, id`,
    )
    .all();
  db.exec('DELETE FROM labels WHERE item_id IN touched_items; DELETE FROM touched_items');
  return touched.map((item) =>
    Object.assign(item, { label: item.label === null ? null : (JSON.parse(item.label) as LabelText) }),
  );
}

export function labelSaver(db: Database): (itemId: number, derived: DerivedLabel) => void {
  const insert = db.prepare('INSERT INTO labels VALUES (?, ?, ?, ?, ?)');
  return (itemId, { labelSource, authority, label, stands }) =>
    void insert.run(itemId, labelSource, authority, JSON.stringify(label), Number(stands));
}
