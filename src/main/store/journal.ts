// SQLite's WAL needs memory that only one machine can share. Its rollback journal needs just the locks on the file.
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { networkShareOf, type NetworkShare } from '../common/files/network-shares';
import { realPathOfNew } from '../common/files/paths';
import { codeOf, UserError } from '../common/messages/errors';

/** The share that a project's folder is on, if any. One on which no journal is safe is refused. */
export function requireSafeDisk(folder: string): NetworkShare | undefined {
  const share = networkShareOf(realPathOfNew(folder));
  if (share && !share.sharesLocks)
    throw new UserError(
      `${folder} is on a network share (${share.kind}) that does not lock files, where labels can be lost. Keep the project's folder on a local disk. The images can stay where they are.`,
    );
  return share;
}

/**
 * Only a new database gets WAL. One that has been on a share keeps the rollback journal, since the machine that
 * serves it sees a local disk, and must not switch while another has it open.
 */
export function chooseJournal(
  db: Database,
  { isNew, isShared }: { isNew: boolean; isShared: boolean },
): void {
  try {
    if (isShared || isNew) db.pragma(`journal_mode = ${isShared ? 'DELETE' : 'WAL'}`);
  } catch (error) {
    if (!isShared || codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new UserError(
      `${dirname(db.name)} is on a network share, and is open elsewhere in a way that is not safe to share. Close it there, and try again.`,
      { cause: error },
    );
  }
}
