import { pathWithin } from '../common/files/paths';
import { UserError } from '../common/messages/errors';
import type { Message } from '../domain/values/message';
import type { Database } from './database';
import { raiseRevision } from './settings';
import { sql, type Sql } from './sql';

/** A folder that items' paths are relative to. */
export interface Source {
  id: number;
  folder: string;
  isInPool: 0 | 1;
  /** Its disk was not there at the last look, and another's was. */
  isAway: 0 | 1;
  /** It has class folders, and was added for their labels. */
  isOfLabels: 0 | 1;
}

/** The folder of the source whose items are named rows of features, with no images. */
export const NO_FOLDER = '';

const IN_POOL = sql`SELECT id FROM sources WHERE in_pool`;
/** Those that images can be chosen from. */
export const AT_HAND = sql`${IN_POOL} AND NOT is_away`;
const OF_LABELS = sql`SELECT source_id FROM label_sources WHERE removed_by IS NULL AND source_id IS NOT NULL`;
/** Any other source is left over from a pool or labels now replaced. */
export const IN_USE = sql`${IN_POOL} UNION ${OF_LABELS}`;
/** The labeled and pending items of the others. The plus has SQLite start from the sources, since labels can be many. */
export const LEFT_BEHIND = sql`source_id IN (SELECT id FROM sources WHERE id NOT IN (${IN_USE}))
  AND +items.id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items)`;

const SOURCES = sql`SELECT id, folder, in_pool AS isInPool, is_away AS isAway,
  id IN (${OF_LABELS}) AS isOfLabels FROM sources`;

export function allSources(db: Database): Source[] {
  return db.rows`${SOURCES} ORDER BY folder`;
}

export function foldersInUse(db: Database): string[] {
  return db.values`SELECT folder FROM sources WHERE id IN (${IN_USE}) AND folder <> ${NO_FOLDER}`;
}

/** In the order in which they were first added. */
export function poolSources(db: Database): Source[] {
  return db.rows`${SOURCES} WHERE in_pool ORDER BY id`;
}

export function requirePoolSources(db: Database): Source[] {
  const sources = poolSources(db);
  if (sources.length === 0)
    throw new UserError({
      text: 'This project has no pool. Add a folder of unlabeled images.',
      remedy: 'choosePool',
    });
  return sources;
}

/** The one that a path lies in. */
export function poolSourceAround(db: Database, path: string): Source | undefined {
  return poolSources(db).find(({ folder }) => folder !== NO_FOLDER && pathWithin(folder, path) !== undefined);
}

export function poolFolders(db: Database): string[] {
  return poolSources(db).flatMap(({ folder }) => (folder === NO_FOLDER ? [] : folder));
}

/** The items are rows of features, with no images. */
export function hasRows(db: Database): boolean {
  return poolSources(db).some(({ folder }) => folder === NO_FOLDER);
}

/** Those whose files were there at its last scan. */
export function countItemsIn(db: Database, source: Source): number {
  return db.value`SELECT count(*) FROM items WHERE source_id = ${source.id} AND missing = 0`;
}

export function ensureSource(db: Database, folder: string): Source {
  db.run`INSERT INTO sources (folder) SELECT ${folder} WHERE ${folder} NOT IN (SELECT folder FROM sources)`;
  return db.rows<Source>`${SOURCES} WHERE folder = ${folder}`[0];
}

export function setPool(db: Database, folders: string[]): void {
  for (const folder of folders) ensureSource(db, folder);
  flagJust(db, sql`in_pool`, folders);
}

export function setAway(db: Database, folders: string[]): void {
  flagJust(db, sql`is_away`, folders);
}

function flagJust(db: Database, flag: Sql, folders: string[]): void {
  const isAmong = sql`(folder IN ${folders})`;
  const { changes } = db.run`UPDATE sources SET ${flag} = ${isAmong} WHERE ${flag} <> ${isAmong}`;
  if (changes > 0) raiseRevision(db);
}

/** It differs once an item has changed, or the pool is another. */
export function stateOfSources(db: Database, { poolOnly = false } = {}): string {
  const states = db.values<string>`SELECT concat_ws(':', id, in_pool, revision, nullif(is_away, 0))
    FROM sources WHERE in_pool OR NOT ${poolOnly}`;
  return states.join(' ');
}

export interface SkippedFile {
  path: string;
  reason: Message;
}

export function replaceSkippedFiles(db: Database, source: Source, skipped: SkippedFile[]): void {
  db.run`DELETE FROM skipped_files WHERE source_id = ${source.id}`;
  const insert = db.prepare('INSERT INTO skipped_files VALUES (?, ?, ?)');
  for (const { path, reason } of skipped) insert.run(source.id, path, JSON.stringify(reason));
}

export function skippedFiles(db: Database): (SkippedFile & { folder: string })[] {
  return db.rows`SELECT folder, path, reason AS "reason:json" FROM skipped_files JOIN sources ON id = source_id
    WHERE id IN (${IN_USE}) ORDER BY folder, path`;
}

export function countItems(db: Database): number {
  // In two parts, so that an index counts the large one.
  return db.value`SELECT (SELECT count(*) FROM items WHERE missing = 0 AND source_id IN (${IN_USE})) + count(*)
    FROM items WHERE ${LEFT_BEHIND} AND missing = 0`;
}
