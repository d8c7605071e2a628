// The labels that count, as they were last derived from the statements.
import type { Item } from '../domain/items/item';
import type { Label, Summary } from '../domain/labels/label';
import type { Authority } from '../domain/labels/record';
import type { Database } from './database';
import { idSpan, ITEM_COLUMNS, type StoredItem } from './items';
import { labelReader, labelWriter, withShapes, type PackedLabel } from './label-values';

const IDS_AT_ONCE = 2000;

export interface LabeledItem<Value = Label> extends Item {
  label: Value;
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
  label: PackedLabel;
}

/** Those whose files are still there, in the order of their hashes. */
export function labeledItems(db: Database): LabeledItem[] {
  return withShapes(db, labeledSummaries(db));
}

/** The same, for what only counts or names their labels. */
export function labeledSummaries(db: Database): LabeledItem<PackedLabel>[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, value AS "label:json", changed, authority = 'vendor' AS received,
      items.id IN test_items AS isTest,
      items.id IN (SELECT id FROM held_out_items UNION SELECT id FROM test_burst_items) AS isHeldOut
    FROM known_labels CROSS JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id
    WHERE missing = 0 ORDER BY hash, value ->> '$.tags[0]', value`;
}

/** Those whose files are still there, in the order of their hashes. */
export function modelLabeledItems(db: Database): (Item & { label: Label })[] {
  return withShapes(db, modelLabelSummaries(db));
}

export function modelLabelSummaries(db: Database): (Item & { label: PackedLabel })[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, value AS "label:json" FROM model_labels
    CROSS JOIN items ON items.id = item_id JOIN sources ON sources.id = source_id WHERE missing = 0
    ORDER BY hash`;
}

/** By item, a model's objects on these. */
export function modelLabelsOf(db: Database, ids: number[]): Map<number, Label> {
  return withShapesById(
    db,
    db.pairs`SELECT item_id, value AS "label:json" FROM model_labels
      WHERE item_id IN ${ids} AND value ->> 'shapes' IS NOT NULL`,
  );
}

/** By item, people's labels on these. */
export function labelsOf(db: Database, ids: number[]): Map<number, Label> {
  return withShapesById(
    db,
    db.pairs`SELECT item_id, value AS "label:json" FROM known_labels WHERE item_id IN ${ids}`,
  );
}

export function withShapesById(db: Database, pairs: [number, PackedLabel][]): Map<number, Label> {
  const read = labelReader(db);
  return new Map(pairs.map(([id, label]) => [id, read(label)]));
}

export function countModelLabels(db: Database): number {
  return db.value`SELECT count(*) FROM model_labels CROSS JOIN items ON id = item_id WHERE missing = 0`;
}

/** People's labels of the items whose files are still there. They come in parts, and are never all in memory. */
export function* knownSummaries(db: Database): Generator<Summary[]> {
  for (let start = 0, end = idSpan(db); start < end; start += IDS_AT_ONCE)
    yield db.values`SELECT value AS "value:json" FROM known_labels CROSS JOIN items ON id = item_id
      WHERE item_id BETWEEN ${start} AND ${start + IDS_AT_ONCE - 1} AND missing = 0`;
}

/** The paths of the labeled items whose bytes have changed since they were added. */
export function changedLabeled(db: Database): string[] {
  return db.values`SELECT path FROM items CROSS JOIN known_labels ON item_id = id WHERE changed AND missing = 0
    ORDER BY +hash`;
}

/** The labeled items of which there is an identical file, in the order of their hashes. */
export function labeledCopies(db: Database): { hash: string; path: string; label: PackedLabel }[] {
  return db.rows`SELECT hash, path, value AS "label:json" FROM items CROSS JOIN known_labels ON item_id = id
    WHERE hash IN repeated_hashes AND missing = 0
    ORDER BY hash, value ->> '$.tags[0]', value`;
}

/** The paths of the labeled items whose files are gone. */
export function missingLabeled(db: Database): string[] {
  return db.values`SELECT path FROM items CROSS JOIN known_labels ON id = item_id WHERE missing = 1
    ORDER BY path`;
}

/** Each label that stands, and on how many items whose files are there people have put it. */
export function labelCounts(db: Database): { label: PackedLabel; items: number }[] {
  return db.rows`SELECT value AS "label:json", sum(NOT missing AND authority <> 'model') AS items
    FROM labels CROSS JOIN items ON id = item_id WHERE stands GROUP BY value`;
}

/** It differs once a label does. Labels that are as format 2 left them have the state that its draft knew. */
export function stateOfLabels(db: Database): string {
  return db.value`SELECT coalesce(in_format_2, state)
    FROM (SELECT coalesce(group_concat(item_id || authority || value), '') AS state FROM labels WHERE stands)
    LEFT JOIN carried_labels USING (state)`;
}

export interface TouchedItem extends Pick<StoredItem, 'id' | 'folder' | 'path' | 'hash' | 'missing'> {
  label: PackedLabel | null;
}

/** Takes away the labels that have to be derived again, and returns their items with the one that stood. */
export function takeTouchedItems(db: Database): TouchedItem[] {
  const touched = db.rows<TouchedItem>`SELECT id, (SELECT folder FROM sources WHERE id = source_id) AS folder,
      path, hash, missing, value AS "label:json"
    FROM touched_items CROSS JOIN items ON id = touched_items.item_id
    LEFT JOIN labels ON labels.item_id = id AND stands ORDER BY path, id`;
  db.exec('DELETE FROM labels WHERE item_id IN touched_items; DELETE FROM touched_items');
  return touched;
}

/** Of an item's labels, the last stands. */
export function labelSaver(db: Database): (itemId: number, labels: DerivedLabel[]) => void {
  const [insert, write] = [db.prepare('INSERT INTO labels VALUES (?, ?, ?, ?, ?)'), labelWriter(db)];
  return (itemId, labels) =>
    labels.forEach(({ labelSource, authority, label }, place) =>
      insert.run(itemId, labelSource, authority, write(label), Number(place === labels.length - 1)),
    );
}
