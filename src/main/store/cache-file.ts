// A cache that cannot be used is thrown away, since all that is in it can be made again.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Cache } from './cache';
import { isDamage, TooNew } from './database';
import { openSqlite } from './sqlite';

export const CACHE = 'cache.db';

export function openCache(folder: string): Cache {
  const file = join(folder, CACHE);
  // Deleted while another process had it open. The index that it left describes the old file.
  if (existsSync(`${file}-shm`) && !existsSync(file)) discard(folder);
  try {
    return new Cache(file);
  } catch (error) {
    if (!isDamage(error) && !(error instanceof TooNew)) throw error;
    discard(folder);
    return new Cache(file);
  }
}

export function discardCacheUnlessSound(folder: string): boolean {
  if (isSound(join(folder, CACHE))) return false;
  discard(folder);
  return true;
}

function isSound(file: string): boolean {
  const db = openSqlite(file);
  try {
    return db.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    db.close();
  }
}

function discard(folder: string): void {
  for (const ending of ['', '-wal', '-shm']) rmSync(join(folder, CACHE + ending), { force: true });
}
