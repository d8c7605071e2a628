import { UserError } from '../common/errors';
import type { Skipped } from '../domain/item';
import { column, type Database } from './database';
import { raiseRevision } from './settings';

/** A folder that items' paths are relative to. */
export interface Source {
  id: number;
  folder: string;
}

/** The folder of the source whose items are named rows of features, with no images. */
export const NO_FOLDER = '';

export const IN_POOL = 'SELECT id FROM sources WHERE in_pool';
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

export function poolSource(db: Database): Source | undefined {
  return db.prepare<[], Source>('SELECT id, folder FROM sources WHERE in_pool').get();
}

export function requirePoolSource(db: Database): Source {
  const source = poolSource(db);
  if (!source) throw new UserError('This project has no pool. Add a folder of unlabeled images (--pool).');
  return source;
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

export function setPoolSource(db: Database, source: Source): void {
  if (
    db.prepare('UPDATE sources SET in_pool = (id = :id) WHERE in_pool <> (id = :id)').run(source).changes > 0
  )
    raiseRevision(db);
}

/** It differs once an item has changed, or the pool is another. */
export function stateOfSources(db: Database, { poolOnly = false } = {}): string {
  return column<string>(
    db,
    `SELECT concat_ws(':', id, in_pool, revision) FROM sources WHERE in_pool OR NOT ?`,
    Number(poolOnly),
  ).join(' ');
}

export function replaceSkippedFiles(db: Database, source: Source, skipped: Skipped[]): void {
  db.prepare('DELETE FROM skipped_files WHERE source_id = ?').run(source.id);
  const insert = db.prepare('INSERT INTO skipped_files VALUES (?, ?, ?)');
  for (const { path, reason } of skipped) insert.run(source.id, path, reason);
}

export function skippedFiles(db: Database): (Skipped & { folder: string })[] {
  return db
    .prepare<[], Skipped & { folder: string }>(
      `SELECT folder, path, reason FROM skipped_files JOIN sources ON id = source_id
       WHERE id IN (${IN_USE}) ORDER BY folder, path`,
    )
    .all();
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
