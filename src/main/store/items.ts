import { join } from 'node:path';
import { frameAt } from '../domain/items/frame';
import type { Item, Remark } from '../domain/items/item';
import type { Database } from './database';
import { raiseRevision } from './settings';
import { AT_HAND, LEFT_BEHIND, poolSources, type Source } from './sources';
import { sql, Sql } from './sql';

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
export const ITEM_COLUMNS = sql`items.id, path, hash, width, height, folder`;

/** A frame's ends in its time, as its path does. */
export function fileOf({ folder, path }: Pick<Item, 'folder' | 'path'>): string {
  return join(folder, path);
}

/**
 * The pool and what is excluded from it. In the order of their hashes, so that neither names nor the order of
 * adding can sway a strategy.
 */
export function unlabeledItems(db: Database): Item[] {
  return db.rows`SELECT ${ITEM_COLUMNS} FROM unlabeled AS items JOIN sources ON sources.id = source_id
    ORDER BY hash, path`;
}

/** Those of `ids` that are in a view, in their order. */
export function idsAmong(db: Database, view: 'pool' | 'unlabeled', ids: number[]): number[] {
  return db.values`SELECT value FROM json_each(${JSON.stringify([...new Set(ids)])})
    CROSS JOIN ${new Sql(view)} AS among ON among.id = value`;
}

export function poolIds(db: Database): number[] {
  return db.values`SELECT id FROM pool`;
}

/** In the order of `ids`, less those that name no item. */
export function itemsWithIds(db: Database, ids: number[]): StoredItem[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, missing
    FROM (SELECT key, value FROM json_each(${JSON.stringify(ids)})) AS wanted
    JOIN items ON items.id = wanted.value JOIN sources ON sources.id = source_id ORDER BY wanted.key`;
}

/** What reports call an item: its path, or where the pool has several folders, its whole path. */
export function itemNamer(db: Database): (item: Pick<Item, 'folder' | 'path'>) => string {
  return poolSources(db).length > 1 ? fileOf : ({ path }) => path;
}

export function countPool(db: Database): number {
  // All less the few that are out of it, so that an index counts the many.
  const isThere = sql`source_id IN (${AT_HAND}) AND missing = 0`;
  return db.value`SELECT (SELECT count(*) FROM items WHERE ${isThere}) - count(*)
    FROM (SELECT id FROM settled_items UNION SELECT id FROM excluded_items) CROSS JOIN items USING (id)
    WHERE ${isThere}`;
}

export function itemsIn(db: Database, { folder }: Pick<Source, 'folder'>): StoredItem[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, missing FROM items JOIN sources ON sources.id = source_id
    WHERE source_id = (SELECT id FROM sources WHERE folder = ${folder}) ORDER BY missing, items.id`;
}

export function presentItems(db: Database, source: Pick<Source, 'folder'>): Item[] {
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
  return db.rows<Item>`SELECT ${ITEM_COLUMNS} FROM items JOIN sources ON sources.id = source_id
    WHERE hash = ${hash} ORDER BY missing, is_away, source_id DESC LIMIT 1`.at(0);
}

/** The ids of the items that carry something of the owner's. */
export function markedIds(db: Database): Record<'labeled' | 'sent' | 'decided', Set<number>> {
  const ids = (from: Sql): Set<number> => new Set(db.values<number>`SELECT item_id FROM ${from}`);
  return { labeled: ids(sql`statements`), sent: ids(sql`sent_picks`), decided: ids(sql`decisions`) };
}

/** The labeled and pending items of folders that are no longer scanned. */
export function itemsLeftBehind(db: Database): StoredItem[] {
  return db.rows`SELECT ${ITEM_COLUMNS}, missing FROM items JOIN sources ON sources.id = source_id
    WHERE ${LEFT_BEHIND} AND folder <> ''`;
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
  db.run`UPDATE sources SET revision = revision + 1 WHERE id = ${source.id}`;
  raiseRevision(db);
}

/** Those that are so already change nothing. */
export function setMissing(db: Database, ids: number[], missing: boolean): void {
  const sources = db.values<number>`UPDATE items SET missing = ${missing}
    WHERE id IN ${ids} AND missing <> ${missing} RETURNING source_id`;
  db.run`UPDATE sources SET revision = revision + 1 WHERE id IN ${sources}`;
  if (sources.length > 0) raiseRevision(db);
}

/** These, and every item with the bytes of one of them. */
export function withIdentical(db: Database, ids: number[]): number[] {
  return db.values`SELECT id FROM items WHERE hash IN (SELECT hash FROM items WHERE id IN ${ids})`;
}

/** One more than the largest id. */
export function idSpan(db: Database): number {
  return db.value`SELECT coalesce(max(id), 0) + 1 FROM items`;
}

/** Those of the pool's files that have several. */
export function poolPages(db: Database): Item[] {
  return db.rows`SELECT ${ITEM_COLUMNS} FROM sources CROSS JOIN items ON sources.id = source_id
    WHERE in_pool AND missing = 0
      AND (instr(path, '#page=') OR path || '#page=2' IN (SELECT path FROM items WHERE instr(path, '#page=')))`;
}

/** Those of all the pool's sources. */
export function poolFrames(db: Database): Item[] {
  return db.rows<Item>`SELECT ${ITEM_COLUMNS} FROM sources CROSS JOIN items ON sources.id = source_id
    WHERE in_pool AND missing = 0 AND instr(path, '#t=')`.filter(({ path }) => frameAt(path));
}
