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
  /** The labels made in the window have no location. */
  kind: 'folder' | 'table' | 'window';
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
  return labels.reduce((changes, label) => changes + save.run({ ...label, sourceId }).changes, 0);
}

/** Null takes a label away. Returns the changes that would undo these. */
export function saveWindowLabels(
  db: Database,
  changes: [number, string | null][],
): [number, string | null][] {
  const remove = db
    .prepare<[number], string>(
      "DELETE FROM labels WHERE item_id = ? AND source_id IN (SELECT id FROM label_sources WHERE kind = 'window') RETURNING class",
    )
    .pluck();
  const inverse = changes.map(([id]): [number, string | null] => [id, remove.get(id) ?? null]);
  const labels = changes.flatMap(([itemId, name]) => (name === null ? [] : { itemId, class: name }));
  saveLabels(db, { kind: 'window', location: '', unused: [] }, labels);
  db.prepare(
    "DELETE FROM label_sources WHERE kind = 'window' AND id NOT IN (SELECT source_id FROM labels)",
  ).run();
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

export function deleteLabelSource(db: Database, id: number): void {
  db.prepare('DELETE FROM label_sources WHERE id = ?').run(id);
}

/** Those whose files are still there, in the order of their hashes. */
export function labeledItems(db: Database): LabeledItem[] {
  return db
    .prepare<[], LabeledItem>(
      `SELECT ${ITEM_COLUMNS}, class, changed FROM current_labels
       JOIN items ON items.id = item_id JOIN roots ON roots.id = root_id
       WHERE missing = 0 ORDER BY hash, class`,
    )
    .all();
}

export function countMissingLabeled(db: Database): number {
  const sql = 'SELECT count(*) FROM items WHERE missing = 1 AND id IN (SELECT item_id FROM labels)';
  return db.prepare<[], number>(sql).pluck().get() ?? 0;
}
