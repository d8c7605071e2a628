import { resolve } from 'node:path';
import { cross } from 'd3-array';
import { realPathOfNew, pathWithin } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import type { AddRequest } from './contract';

/** What the user asks of the pool's folders. Those to have are checked, and are real paths. */
export type PoolChange = Pick<AddRequest, 'pool' | 'addPool' | 'removePool'>;

/** The folders that the pool has afterwards. */
export function foldersAfter(
  before: string[],
  { pool, addPool = [], removePool = [] }: PoolChange,
): string[] {
  const removed = removePool.map((given) => pathAmong(before, given, 'a folder of the pool'));
  const staying = before.filter((folder) => !removed.includes(folder));
  const folders = [...new Set([...(pool === undefined ? staying : [pool]), ...addPool])];
  if (folders.length === 0)
    throw new UserError('The pool needs a folder. Add another before you remove the last.');
  for (const [outer, inner] of cross(folders, folders)) {
    if (outer !== inner && pathWithin(outer, inner) !== undefined)
      throw new UserError(
        `${inner} is within ${outer}, whose subfolders are in the pool with it. Keep one of the two.`,
      );
  }
  return folders;
}

/** The one that the user means, whose file may be gone. */
export function pathAmong(known: string[], given: string, what: string): string {
  const path = [resolve(given), realPathOfNew(given)].find((one) => known.includes(one));
  if (path) return path;
  throw new UserError(`${resolve(given)} is not ${what}. Those are: ${known.join(', ') || 'none'}.`);
}
