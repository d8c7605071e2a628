import { UserError } from '../common/errors';
import { LIMITS } from '../common/limits';
import { count } from '../common/words';
import type { Database } from './database';
import { ITEM_COLUMNS, type Item } from './items';
import type { Root, Skipped } from './roots';
import { noteChange } from './settings';

export interface Label {
  itemId: number;
  class: string;
}

export interface LabelSource {
  id: number;
  /** The labels made in the window, and those received from vendors, have their kind for a location. */
  kind: 'folder' | 'table' | 'window' | 'received';
  location: string;
  fingerprint: string | null;
  labels: number;
  unused: Skipped[];
}

export type NewSource = Pick<LabelSource, 'kind' | 'location'> & { root?: Root; fingerprint?: string };

export interface LabeledItem extends Item {
  class: string;
  /** Its bytes have changed since it was added. */
  changed: 0 | 1;
  /** The label is a vendor's. */
  received: 0 | 1;
  isTest: 0 | 1;
}

/** Merges a source's labels with those that it gave before. Returns how many are new or different. */
export function saveLabels(
  db: Database,
  { kind, location, root, fingerprint, unused }: NewSource & Pick<LabelSource, 'unused'>,
  labels: Label[],
): number {
  const sourceId = db
    .prepare<[string, string, number | null, string | null, string], number>(
      `INSERT INTO label_sources (kind, location, root_id, fingerprint, unused) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET
         kind = excluded.kind, root_id = excluded.root_id, fingerprint = excluded.fingerprint, unused = excluded.unused
       RETURNING id`,
    )
    .pluck()
    .get(kind, location, root?.id ?? null, fingerprint ?? null, JSON.stringify(unused));
  // A label that is replaced gets a new id, which makes it the item's newest.
  const save = db.prepare(
    `INSERT OR REPLACE INTO labels (item_id, source_id, class) SELECT :itemId, :sourceId, :class WHERE NOT EXISTS
       (SELECT 1 FROM labels WHERE item_id = :itemId AND source_id = :sourceId AND class = :class)`,
  );
  const changed = labels.reduce((changes, label) => changes + save.run({ ...label, sourceId }).changes, 0);
  const classes = db.prepare<[], number>('SELECT count(DISTINCT class) FROM labels').pluck().get() ?? 0;
  if (classes > LIMITS.classes) {
    throw new UserError(
      `That would make ${count(classes, 'class', 'classes')}, and a project can have ${LIMITS.classes.toLocaleString('en')}. Check that the label column is the right one.`,
    );
  }
  return changed;
}

/** For the sources that have no file. Null takes a label away. Returns the changes that would undo these. */
export function replaceLabels(
  db: Database,
  kind: 'window' | 'received',
  changes: [number, string | null][],
): [number, string | null][] {
  const remove = db
    .prepare<[number, string], string>(
      'DELETE FROM labels WHERE item_id = ? AND source_id IN (SELECT id FROM label_sources WHERE kind = ?) RETURNING class',
    )
    .pluck();
  const inverse = changes.map(([id]): [number, string | null] => [id, remove.get(id, kind) ?? null]);
  const labels = changes.flatMap(([itemId, name]) => (name === null ? [] : { itemId, class: name }));
  saveLabels(db, { kind, location: kind, unused: [] }, labels);
  db.prepare('DELETE FROM label_sources WHERE kind = ? AND id NOT IN (SELECT source_id FROM labels)').run(
    kind,
  );
  noteChange(db);
  return inverse;
}

export function labelSources(db: Database): LabelSource[] {
  return db
    .prepare<[], Omit<LabelSource, 'unused'> & { unused: string }>(
      `SELECT id, kind, location, fingerprint, unused,
         (SELECT count(*) FROM labels WHERE source_id = source.id) AS labels
       FROM label_sources AS source ORDER BY id`,
    )
    .all()
    .map((source) => ({ ...source, unused: JSON.parse(source.unused) as Skipped[] }));
}

/** Only one that has a file, from which it can be added again. */
export function deleteLabelSource(db: Database, id: number): void {
  db.prepare("DELETE FROM label_sources WHERE id = ? AND kind IN ('folder', 'table')").run(id);
}

/** Whether the source at `location` gives every label that source `id` gives. */
export function isCoveredBy(db: Database, id: number, location: string): boolean {
  const sql = `SELECT item_id, class FROM labels WHERE source_id = ?
    EXCEPT SELECT item_id, class FROM labels WHERE source_id = (SELECT id FROM label_sources WHERE location = ?)`;
  return db.prepare(sql).get(id, location) === undefined;
}

/** Those whose files are still there, in the order of their hashes. */
export function labeledItems(db: Database): LabeledItem[] {
  return db
    .prepare<[], LabeledItem>(
      `SELECT ${ITEM_COLUMNS}, class, changed, received, items.id IN test_items AS isTest FROM current_labels
       JOIN items ON items.id = item_id JOIN roots ON roots.id = root_id
       WHERE missing = 0 ORDER BY hash, class`,
    )
    .all();
}

export function countMissingLabeled(db: Database): number {
  const sql = 'SELECT count(*) FROM items WHERE missing = 1 AND id IN (SELECT item_id FROM labels)';
  return db.prepare<[], number>(sql).pluck().get() ?? 0;
}

/** Those of the labels, and those that a vendor has been offered. */
export function knownClasses(db: Database): string[] {
  const offered = db.prepare<[], string>('SELECT name FROM offered_classes').pluck().all();
  return [...new Set([...labeledItems(db).map((item) => item.class), ...offered])];
}

export function saveOfferedClasses(db: Database, classes: string[]): void {
  db.prepare('INSERT OR IGNORE INTO offered_classes SELECT value FROM json_each(?)').run(
    JSON.stringify(classes),
  );
}
