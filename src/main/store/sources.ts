import { pathWithin } from '../common/files/paths';
import { UserError } from '../common/messages/errors';
import type { Message } from '../domain/values/message';
import { column, type Database } from './database';
import { raiseRevision } from './settings';

/** A folder that items' paths are relative to. */
export interface Source {
  id: number;
  folder: string;
}

/** The folder of the source whose items are named rows of features, with no images. */
export const NO_FOLDER = '';

export interface PoolSource extends Source {
  /** Its disk was not there at the last look, and another's was. */
  isAway: 0 | 1;
}

const IN_POOL = 'SELECT id FROM sources WHERE in_pool';
/** Those that images can be chosen from. */
export const AT_HAND = `${IN_POOL} AND NOT is_away`;
const OF_LABELS = 'SELECT source_id FROM label_sources WHERE removed_by IS NULL AND source_id IS NOT NULL';
/** Any other source is left over from a pool or labels now replaced. */
export const IN_USE = `${IN_POOL} UNION ${OF_LABELS}`;

export function allSources(db: Database): Source[] {
  return db.prepare<[], Source>('SELECT id, folder FROM sources').all();
}

export function foldersInUse(db: Database): Source[] {
  return db
    .prepare<[], Source>(`SELECT id, folder FROM sources WHERE id IN (${IN_USE})`)
    .all()
    .filter(({ folder }) => folder !== NO_FOLDER);
}

/** In the order in which they were first added. */
export function poolSources(db: Database): PoolSource[] {
  return db
    .prepare<[], PoolSource>('SELECT id, folder, is_away AS isAway FROM sources WHERE in_pool ORDER BY id')
    .all();
}

export function requirePoolSources(db: Database): PoolSource[] {
  const sources = poolSources(db);
  if (sources.length === 0)
    throw new UserError({
      text: 'This project has no pool. Add a folder of unlabeled images.',
      remedy: 'choosePool',
    });
  return sources;
}

/** The one that a path lies in. */
export function poolSourceAround(db: Database, path: string): PoolSource | undefined {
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
  return column<number>(db, 'SELECT count(*) FROM items WHERE source_id = ? AND missing = 0', source.id)[0];
}

export function ensureSource(db: Database, folder: string): Source {
  const known = allSources(db).find((source) => source.folder === folder);
  return (
    known ?? {
      id: Number(db.prepare('INSERT INTO sources (folder) VALUES (?)').run(folder).lastInsertRowid),
      folder,
    }
  );
}

export function setPool(db: Database, folders: string[]): void {
  flagJust(
    db,
    'in_pool',
    folders.map((folder) => ensureSource(db, folder)),
  );
}

export function setAway(db: Database, sources: Source[]): void {
  flagJust(db, 'is_away', sources);
}

function flagJust(db: Database, flag: 'in_pool' | 'is_away', sources: Source[]): void {
  const isAmong = '(id IN (SELECT value FROM json_each(:ids)))';
  const { changes } = db
    .prepare(`UPDATE sources SET ${flag} = ${isAmong} WHERE ${flag} <> ${isAmong}`)
    .run({ ids: JSON.stringify(sources.map(({ id }) => id)) });
  if (changes > 0) raiseRevision(db);
}

/** It differs once an item has changed, or the pool is another. */
export function stateOfSources(db: Database, { poolOnly = false } = {}): string {
  return column<string>(
    db,
    `SELECT concat_ws(':', id, in_pool, revision, nullif(is_away, 0)) FROM sources WHERE in_pool OR NOT ?`,
    Number(poolOnly),
  ).join(' ');
}

export interface SkippedFile {
  path: string;
  reason: Message;
}

export function replaceSkippedFiles(db: Database, source: Source, skipped: SkippedFile[]): void {
  db.prepare('DELETE FROM skipped_files WHERE source_id = ?').run(source.id);
  const insert = db.prepare('INSERT INTO skipped_files VALUES (?, ?, ?)');
  for (const { path, reason } of skipped) insert.run(source.id, path, JSON.stringify(reason));
}

export function skippedFiles(db: Database): (SkippedFile & { folder: string })[] {
  return db
    .prepare<[], Record<'folder' | 'path' | 'reason', string>>(
      `SELECT folder, path, reason FROM skipped_files JOIN sources ON id = source_id
       WHERE id IN (${IN_USE}) ORDER BY folder, path`,
    )
    .all()
    .map((file) => ({ ...file, reason: JSON.parse(file.reason) as Message }));
}

export function countItems(db: Database): number {
  // In two parts, so that an index counts the large one.
  const sql = `SELECT (SELECT count(*) FROM items WHERE missing = 0 AND source_id IN (${IN_USE})) + count(*) FROM items
    WHERE id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items) AND missing = 0
      AND source_id NOT IN (${IN_USE})`;
  return db.prepare<[], number>(sql).pluck().get() ?? 0;
}

/** Those of class folders outside the pool. */
export function labelFolders(db: Database): Source[] {
  return db.prepare<[], Source>(`SELECT id, folder FROM sources WHERE id IN (${OF_LABELS})`).all();
}
