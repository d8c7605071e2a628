import { join } from 'node:path';
import { frameAt } from '../domain/items/frame';
import type { Item, Remark } from '../domain/items/item';
import { column, type Database } from './database';
import { raiseRevision } from './settings';
import { AT_HAND, IN_USE, poolSources, type Source } from './sources';

/** An image as a scan finds it. `path` is relative to the scanned folder, with forward slashes. */
export type FoundImage = Omit<Item, 'id' | 'folder'> & {
  remark?: Remark | null;
  /** As JSON. */
  capture?: string | null;
};

export interface StoredItem extends Item {
  missing: 0 | 1;
}

/** For a query that joins `items` and `sources`. */
export const ITEM_COLUMNS = 'items.id, path, hash, width, height, folder';

/** A frame's ends in its time, as its path does. */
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
      `SELECT ${ITEM_COLUMNS} FROM unlabeled AS items JOIN sources ON sources.id = source_id ORDER BY hash, path`,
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
export function itemsWithIds(db: Database, ids: number[]): StoredItem[] {
  return db
    .prepare<[string], StoredItem>(
      `SELECT ${ITEM_COLUMNS}, missing FROM (SELECT key, value FROM json_each(?)) AS wanted
       JOIN items ON items.id = wanted.value JOIN sources ON sources.id = source_id ORDER BY wanted.key`,
    )
    .all(JSON.stringify(ids));
}

/** What reports call an item: its path, or where the pool has several folders, its whole path. */
export function itemNamer(db: Database): (item: Pick<Item, 'folder' | 'path'>) => string {
  return poolSources(db).length > 1 ? fileOf : ({ path }) => path;
}

export function countPool(db: Database): number {
  // All less the few that are out of it, so that an index counts the many.
  const isThere = `source_id IN (${AT_HAND}) AND missing = 0`;
  return column<number>(
    db,
    `SELECT (SELECT count(*) FROM items WHERE ${isThere}) - count(*)
     FROM (SELECT id FROM settled_items UNION SELECT id FROM excluded_items) CROSS JOIN items USING (id) WHERE ${isThere}`,
  )[0];
}

export function itemsIn(db: Database, source: Source): StoredItem[] {
  return db
    .prepare<[number], StoredItem>(
      `SELECT ${ITEM_COLUMNS}, missing FROM items JOIN sources ON sources.id = source_id
       WHERE source_id = ? ORDER BY missing, items.id`,
    )
    .all(source.id);
}

export function presentItems(db: Database, source: Source): Item[] {
  return itemsIn(db, source).filter(({ missing }) => !missing);
}

/** Of all the pool's sources, also those that are away. */
export function presentInPool(db: Database): Item[] {
  return poolSources(db).flatMap((source) => presentItems(db, source));
}

/** The frames that have been labeled, sent or decided on. */
export function markedFrames(db: Database): Item[] {
  const { labeled, sent, decided } = markedIds(db);
  return itemsWithIds(db, [...new Set([...labeled, ...sent, ...decided])]).filter(({ path }) =>
    frameAt(path),
  );
}

export function itemWithHash(db: Database, hash: string): Item | undefined {
  return db
    .prepare<[string], Item>(
      `SELECT ${ITEM_COLUMNS} FROM items JOIN sources ON sources.id = source_id
       WHERE hash = ? ORDER BY missing, is_away, source_id DESC`,
    )
    .get(hash);
}

/** The ids of the items that carry something of the owner's. */
export function markedIds(db: Database): Record<'labeled' | 'sent' | 'decided', Set<number>> {
  const ids = (from: string): Set<number> => new Set(column<number>(db, `SELECT item_id FROM ${from}`));
  return { labeled: ids('statements'), sent: ids('sent_picks'), decided: ids('decisions') };
}

/** The labeled and pending items of folders that are no longer scanned. */
export function itemsLeftBehind(db: Database): StoredItem[] {
  return db
    .prepare<[], StoredItem>(
      `SELECT ${ITEM_COLUMNS}, missing FROM items JOIN sources ON sources.id = source_id
       WHERE items.id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items)
         AND source_id NOT IN (${IN_USE}) AND folder <> ''`,
    )
    .all();
}

export interface ItemChanges {
  added: FoundImage[];
  /** Known items that are now in another place, have other bytes, or are back. */
  updated: (FoundImage & { id: number })[];
  missing: number[];
}

export function applyItemChanges(
  db: Database,
  source: Source,
  { added, updated, missing }: ItemChanges,
): void {
  const insert = db.prepare(
    'INSERT INTO items (source_id, path, hash, width, height) VALUES (?, ?, ?, ?, ?)',
  );
  const update = db.prepare(
    `UPDATE items SET source_id = ?, path = :path, changed = changed OR hash <> :hash, hash = :hash,
       width = :width, height = :height, missing = 0 WHERE id = :id`,
  );
  for (const { path, hash, width, height } of added) insert.run(source.id, path, hash, width, height);
  for (const item of updated) update.run(source.id, item);
  setMissing(db, missing, true);
  if (added.length + updated.length === 0) return;
  db.prepare('UPDATE sources SET revision = revision + 1 WHERE id = ?').run(source.id);
  raiseRevision(db);
}

export function setMissing(db: Database, ids: number[], missing: boolean): void {
  if (ids.length === 0) return;
  const among = 'id IN (SELECT value FROM json_each(?))';
  db.prepare(`UPDATE items SET missing = ? WHERE ${among}`).run(Number(missing), JSON.stringify(ids));
  db.prepare(
    `UPDATE sources SET revision = revision + 1 WHERE id IN (SELECT source_id FROM items WHERE ${among})`,
  ).run(JSON.stringify(ids));
  raiseRevision(db);
}

/** These, and every item with the bytes of one of them. */
export function withIdentical(db: Database, ids: number[]): number[] {
  return column(
    db,
    'SELECT id FROM items WHERE hash IN (SELECT hash FROM json_each(?) CROSS JOIN items ON items.id = value)',
    JSON.stringify(ids),
  );
}

/** One more than the largest id. */
export function idSpan(db: Database): number {
  return column<number>(db, 'SELECT coalesce(max(id), 0) + 1 FROM items')[0];
}

/** Those of all the pool's sources. */
export function poolFrames(db: Database): Item[] {
  return db
    .prepare<[], Item>(
      `SELECT ${ITEM_COLUMNS} FROM sources CROSS JOIN items ON sources.id = source_id
       WHERE in_pool AND missing = 0 AND instr(path, '#t=')`,
    )
    .all()
    .filter(({ path }) => frameAt(path));
}
