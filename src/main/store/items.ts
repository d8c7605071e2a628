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
const POOL = `SELECT ${ITEM_COLUMNS} FROM pool AS items JOIN roots ON roots.id = root_id`;

export function fileOf({ folder, path }: Pick<Item, 'folder' | 'path'>): string {
  return join(folder, path);
}

/** In the order of their hashes, so that neither names nor the order of adding can sway a strategy. */
export function poolItems(db: Database): Item[] {
  return db.prepare<[], Item>(`${POOL} ORDER BY hash, path`).all();
}

export function poolPage(db: Database, offset: number, limit: number): Item[] {
  return db.prepare<[number, number], Item>(`${POOL} ORDER BY path LIMIT ? OFFSET ?`).all(limit, offset);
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
