import { UserError } from '../common/errors';
import type { Database } from './database';

/** A folder that items' paths are relative to. */
export interface Root {
  id: number;
  folder: string;
}

/** The folder of the root whose items are named rows of features, with no images. */
export const NO_FOLDER = '';

/** A file, or an entry of a label table, that could not be used. */
export interface Skipped {
  path: string;
  reason: string;
}

/** The pool's root, and those of label folders. Any other is left over from a pool or labels now replaced. */
const IN_USE = 'SELECT pool_root_id FROM project UNION SELECT root_id FROM label_sources';

export function allRoots(db: Database): Root[] {
  return db.prepare<[], Root>('SELECT * FROM roots').all();
}

export function rootsInUse(db: Database): Root[] {
  return db
    .prepare<[], Root>(`SELECT * FROM roots WHERE id IN (${IN_USE})`)
    .all()
    .filter(({ folder }) => folder !== NO_FOLDER);
}

export function poolRoot(db: Database): Root | undefined {
  return db.prepare<[], Root>('SELECT roots.* FROM project JOIN roots ON id = pool_root_id').get();
}

export function requirePoolRoot(db: Database): Root {
  const root = poolRoot(db);
  if (!root) throw new UserError('This project has no pool. Add a folder of unlabeled images (--pool).');
  return root;
}

export function ensureRoot(db: Database, folder: string): Root {
  const known = allRoots(db).find((root) => root.folder === folder);
  return (
    known ?? {
      id: Number(db.prepare('INSERT INTO roots (folder) VALUES (?)').run(folder).lastInsertRowid),
      folder,
    }
  );
}

export function setPoolRoot(db: Database, root: Root): void {
  db.prepare('UPDATE project SET pool_root_id = ?').run(root.id);
}

export function replaceSkippedFiles(db: Database, root: Root, skipped: Skipped[]): void {
  db.prepare('DELETE FROM skipped_files WHERE root_id = ?').run(root.id);
  const insert = db.prepare('INSERT INTO skipped_files VALUES (?, ?, ?)');
  for (const { path, reason } of skipped) insert.run(root.id, path, reason);
}

export function skippedFiles(db: Database): (Skipped & { folder: string })[] {
  return db
    .prepare<[], Skipped & { folder: string }>(
      `SELECT folder, path, reason FROM skipped_files JOIN roots ON id = root_id
       WHERE id IN (${IN_USE}) ORDER BY folder, path`,
    )
    .all();
}

export function countItems(db: Database): number {
  // In two parts, so that an index counts the large one.
  const sql = `SELECT (SELECT count(*) FROM items WHERE missing = 0 AND root_id IN (${IN_USE})) + count(*) FROM items
    WHERE id IN (SELECT item_id FROM labels UNION SELECT item_id FROM pending_items) AND missing = 0
      AND (root_id IN (${IN_USE})) IS NOT TRUE`;
  return db.prepare<[], number>(sql).pluck().get() ?? 0;
}

/** Those of class folders outside the pool. */
export function labelRoots(db: Database): Root[] {
  return db.prepare<[], Root>('SELECT * FROM roots WHERE id IN (SELECT root_id FROM label_sources)').all();
}
