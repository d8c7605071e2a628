import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, UserError } from '../common/messages/errors';
import { chooseJournal, requireSafeDisk } from './journal';
import { openSqlite, type Database } from './sqlite';

export type { Database };

export type Migration = string | ((db: Database) => void);

const BUSY_TIMEOUT_MS = 30_000;

export class TooNew extends UserError {}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? '');
}

/** Opens or creates a database, and runs the migrations that it lacks. Its version is how many have run. */
export function openDatabase(
  file: string,
  migrations: Migration[],
  { backUp = false, afterMigrating = '' } = {},
): Database {
  const isShared = requireSafeDisk(dirname(file)) !== undefined;
  const db = openSqlite(file, { timeout: BUSY_TIMEOUT_MS });
  const version = (): number => Number(db.pragma('user_version', { simple: true }));
  try {
    if (version() > migrations.length) {
      throw new TooNew(`${file} was saved by a newer labelpick. Update labelpick to open it.`);
    }
    chooseJournal(db, { isNew: version() === 0, isShared });
    if (version() < migrations.length) {
      if (backUp && version() > 0) {
        const copy = `${file}.version-${version()}.backup`;
        rmSync(copy, { force: true });
        db.prepare('VACUUM INTO ?').run(copy);
      }
      inTransaction(db, () => {
        // Asked again under the lock, since another process may have just migrated.
        for (const migration of migrations.slice(version())) {
          if (typeof migration === 'string') db.exec(migration);
          else migration(db);
        }
        db.exec(afterMigrating);
        db.pragma(`user_version = ${migrations.length}`);
      });
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Takes the write lock first: a reader that turns writer cannot wait for another process. */
export function inTransaction<Result>(db: Database, write: () => Result): Result {
  return db.transaction(write).immediate();
}

/** A view of a stored array of float32. */
export function floatsOf(blob: Buffer): Float32Array {
  return new Float32Array(blob.buffer, blob.byteOffset, blob.length / Float32Array.BYTES_PER_ELEMENT);
}

/** Runs `write` to see what it leads to, and takes it back unless that is wanted. */
export function tentatively<Result>(
  db: Database,
  write: () => Result,
  isWanted: (result: Result) => boolean = () => false,
): Result {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = write();
    if (isWanted(result)) db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}
