import { join } from 'node:path';
import type { Database } from './database';
import type { Root } from './roots';

/** An image as a scan finds it. `path` is relative to the scanned folder, with forward slashes. */
export interface FoundImage {
  path: string;
  hash: string;
  width: number;
  height: number;
}

export interface Item extends FoundImage {
  id: number;
  /** That of its root. */
  folder: string;
}

export interface StoredItem extends Item {
  missing: 0 | 1;
}

/** For a query that joins `items` and `roots`. */
export const ITEM_COLUMNS = 'items.id, path, hash, width, height, folder';

export function fileOf({ folder, path }: Pick<Item, 'folder' | 'path'>): string {
  return join(folder, path);
}

/**
 * The pool and what is excluded from it. In the order of their hashes, so that neither names nor the order of
 * adding can sway a strategy.
 */
export function unlabeledItems(db: Database): Item[] {
  return db
    .prepare<[], Item>(
      `SELECT ${ITEM_COLUMNS} FROM unlabeled AS items JOIN roots ON roots.id = root_id ORDER BY hash, path`,
    )
    .all();
}

/** Those of `ids` that are in a view, in their order. */
export function idsAmong(db: Database, view: 'pool' | 'unlabeled', ids: number[]): number[] {
  return db
    .prepare<[string], number>(`SELECT value FROM json_each(?) CROSS JOIN ${view} ON ${view}.id = value`)
    .pluck()
    .all(JSON.stringify([...new Set(ids)]));
}

export function poolIds(db: Database): number[] {
  return db.prepare<[], number>('SELECT id FROM pool').pluck().all();
}

/** In the order of `ids`, less those that name no item. */
export function itemsWithIds(db: Database, ids: number[]): Item[] {
  return db
    .prepare<[string], Item>(
      `SELECT ${ITEM_COLUMNS} FROM (SELECT key, value FROM json_each(?)) AS wanted
       JOIN items ON items.id = wanted.value JOIN roots ON roots.id = root_id ORDER BY wanted.key`,
    )
    .all(JSON.stringify(ids));
}

/** The first and the last path of the pool's folder. What they start with, all do. */
export function pathRange(db: Database): string[] {
  const end = (pick: string): string =>
    `(SELECT ${pick}(path) FROM items WHERE root_id = pool_root_id AND missing = 0)`;
  return (
    db
      .prepare<[], string[]>(`SELECT ${end('min')}, ${end('max')} FROM project`)
      .raw()
      .get() ?? []
  );
}

export function countPool(db: Database): number {
  return db.prepare<[], number>('SELECT count(*) FROM pool').pluck().get() ?? 0;
}

export function itemsIn(db: Database, root: Root): StoredItem[] {
  return db
    .prepare<[number], StoredItem>(
      `SELECT ${ITEM_COLUMNS}, missing FROM items JOIN roots ON roots.id = root_id
       WHERE root_id = ? ORDER BY missing, items.id`,
    )
    .all(root.id);
}

export function presentItems(db: Database, root: Root): Item[] {
  return itemsIn(db, root).filter(({ missing }) => !missing);
}

export function itemWithHash(db: Database, hash: string): Item | undefined {
  return db
    .prepare<[string], Item>(
      `SELECT ${ITEM_COLUMNS} FROM items JOIN roots ON roots.id = root_id
       WHERE hash = ? ORDER BY missing, root_id DESC`,
    )
    .get(hash);
}

export interface ItemChanges {
  added: FoundImage[];
  /** Known items that are now in another place, have other bytes, or are back. */
  updated: (FoundImage & { id: number })[];
  missing: number[];
}

export function applyItemChanges(db: Database, root: Root, { added, updated, missing }: ItemChanges): void {
  const insert = db.prepare('INSERT INTO items (root_id, path, hash, width, height) VALUES (?, ?, ?, ?, ?)');
  const update = db.prepare(
    `UPDATE items SET root_id = ?, path = :path, changed = changed OR hash <> :hash, hash = :hash,
       width = :width, height = :height, missing = 0 WHERE id = :id`,
  );
  const markMissing = db.prepare('UPDATE items SET missing = 1 WHERE id = ?');
  for (const { path, hash, width, height } of added) insert.run(root.id, path, hash, width, height);
  for (const item of updated) update.run(root.id, item);
  for (const id of missing) markMissing.run(id);
}
