import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Advance, Work } from '../common/control/work';
import { codeOf } from '../common/messages/errors';
import type { Database } from './database';
import { openSqlite } from './sqlite';

const RETRY_MS = 100;

/**
 * Runs one job at a time in a project, across processes. The lock is SQLite's on an empty file, which the
 * system releases when its holder dies, so it cannot go stale.
 */
export async function withJobLock<Result>(
  folder: string,
  work: Work,
  job: () => Promise<Result> | Result,
  meanwhile = 'Waiting for another job in this project',
): Promise<Result> {
  const lock = lockOf(folder);
  try {
    let waiting: Advance | undefined;
    while (!tryToTake(lock)) {
      waiting ??= work.stage(meanwhile);
      await setTimeout(RETRY_MS);
      await waiting(0);
    }
    return await job();
  } finally {
    lock.close();
  }
}

/** Does nothing while another job runs. */
export function unlessBusy(folder: string, job: () => void): void {
  const lock = lockOf(folder);
  try {
    if (tryToTake(lock)) job();
  } finally {
    lock.close();
  }
}

function lockOf(folder: string): Database {
  return openSqlite(join(folder, 'job.lock'), { timeout: 0 });
}

function tryToTake(lock: Database): boolean {
  try {
    lock.exec('BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (codeOf(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}
