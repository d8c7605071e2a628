import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../common/files/paths';
import { openDatabase, type Database } from './database';
import { isProject, projectName } from './project';

const MIGRATIONS = ['CREATE TABLE recent (folder TEXT PRIMARY KEY, opened_at TEXT NOT NULL) STRICT'];
const MOST_SHOWN = 8;

/** A project on a disk that is not connected is left out, not forgotten. */
export function recentProjects(): Record<'project' | 'name' | 'openedAt', string>[] {
  return withRecent(
    (db) => db.pairs<string, string>`SELECT folder, opened_at FROM recent ORDER BY opened_at DESC`,
  )
    .filter(([folder]) => isProject(folder))
    .slice(0, MOST_SHOWN)
    .map(([project, openedAt]) => ({ project, name: projectName(project), openedAt }));
}

export function noteOpened(folder: string): void {
  withRecent((db) => db.run`INSERT OR REPLACE INTO recent VALUES (${folder}, ${new Date().toISOString()})`);
}

function withRecent<Result>(use: (db: Database) => Result): Result {
  mkdirSync(homeFolder(), { recursive: true });
  const db = openDatabase(join(homeFolder(), 'recent.db'), MIGRATIONS);
  try {
    return use(db);
  } finally {
    db.close();
  }
}
