// The items that the window shows: all in the pool's folder, and those elsewhere that are labeled or pending.
import type { Item } from '../domain/items/item';
import type { Database } from './database';
import { ITEM_COLUMNS } from './items';
import { AT_HAND, type Source } from './sources';
import { sql } from './sql';

const IN_POOL_FOLDER = sql`source_id IN (${AT_HAND}) AND missing = 0`;
const SETTLED = sql`SELECT item_id FROM known_labels UNION SELECT item_id FROM model_labels
  UNION SELECT item_id FROM pending_items`;
const ELSEWHERE = sql`source_id IN (SELECT id FROM sources WHERE id NOT IN (${AT_HAND})) AND missing = 0
  AND +items.id IN (${SETTLED})`;
const ITEMS = sql`SELECT ${ITEM_COLUMNS} FROM items JOIN sources ON sources.id = source_id`;

/** Each folder's own path, and its items in the order of theirs. From the index alone, since the window waits. */
export function foldersOf(db: Database, source: Source): { folder: string; ids: number[] }[] {
  // Trimming every character but the slash leaves the folder.
  return db.rows`SELECT rtrim(parent, '/') AS folder, json_group_array(id) AS "ids:json" FROM (
      SELECT id, rtrim(path, replace(path, '/', '')) AS parent FROM items
      WHERE source_id = ${source.id} AND missing = 0 ORDER BY path
    ) GROUP BY parent ORDER BY parent`;
}

export function itemsElsewhere(db: Database): Item[] {
  return db.rows`${ITEMS} WHERE ${ELSEWHERE} ORDER BY folder, path`;
}

/** In the order of their hashes. */
export function catalogueItems(db: Database): Item[] {
  return db.rows`${ITEMS} WHERE ${IN_POOL_FOLDER} UNION ALL ${ITEMS} WHERE ${ELSEWHERE} ORDER BY hash, 1`;
}

/** The files of the pool's folder that people have not labeled, whatever else has become of them. */
export function idsUnknownToPeople(db: Database): number[] {
  return db.values`SELECT id FROM items WHERE ${IN_POOL_FOLDER}
    AND hash NOT IN (SELECT hash FROM known_labels CROSS JOIN items ON id = item_id) ORDER BY hash`;
}

/**
 * Distinct pictures of the pool's folder that people have not labeled or excluded, and that are no part of any test. They
 * are the first by hash, so the sample is uniform, and changes little when the pool does.
 */
export function unlabeledSample(db: Database, most: number): Item[] {
  const ids = db.values<number>`SELECT min(id) FROM items INDEXED BY items_by_hash
    WHERE ${IN_POOL_FOLDER} AND hash NOT IN (SELECT hash FROM items WHERE id IN (
      SELECT item_id FROM known_labels UNION SELECT id FROM excluded_items UNION SELECT id FROM held_out_items
      UNION SELECT id FROM test_items UNION SELECT id FROM test_burst_items
    )) GROUP BY hash ORDER BY hash LIMIT ${most}`;
  return db.rows`${ITEMS} WHERE items.id IN ${ids} ORDER BY hash`;
}

/** Files of the pool's folder that are identical to a labeled or pending one, and are neither themselves. */
export function copiesOfSettled(db: Database): number[] {
  return db.values`SELECT id FROM items INDEXED BY items_by_hash
    WHERE hash IN (SELECT hash FROM repeated_hashes CROSS JOIN items USING (hash) WHERE +id IN (${SETTLED}))
    AND id NOT IN (${SETTLED}) AND ${IN_POOL_FOLDER}`;
}

/** The files of all the pool's folders, also of those that are away. */
export function idsOfPoolFiles(db: Database): number[] {
  return db.values`SELECT id FROM items WHERE source_id IN (SELECT id FROM sources WHERE in_pool)
    AND missing = 0`;
}

/** The few that cannot be chosen, being labeled, pending, excluded or on a disk that is away. */
export function idsOutOfChoice(db: Database): number[] {
  return db.values`SELECT id FROM settled_items UNION ALL SELECT id FROM excluded_items
    UNION ALL SELECT id FROM items WHERE source_id IN (SELECT id FROM sources WHERE is_away)`;
}

/** For each content that several items have, their ids. */
export function identicalGroups(db: Database): number[][] {
  return db.values`SELECT json_group_array(id) AS "ids:json" FROM items GROUP BY hash HAVING count(*) > 1`;
}

/** The frames of a clip that the window shows, in no order. */
export function framesOf(db: Database, { folder, path }: Pick<Item, 'folder' | 'path'>): Item[] {
  // "$" follows "#", so an index finds the paths that start with the clip's and "#".
  return db.rows`${ITEMS} WHERE folder = ${folder} AND missing = 0 AND path > ${path} || '#'
    AND path < ${path} || '$'
    AND (source_id IN (${AT_HAND}) OR items.id IN (${SETTLED}))`;
}
