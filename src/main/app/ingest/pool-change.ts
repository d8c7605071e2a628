import { resolve } from 'node:path';
import { cross } from 'd3-array';
import { realPathOfNew, pathWithin } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';

/** What the user asks of the pool's folders. Those to have are checked, and are real paths. */
export interface PoolChange {
  /** It takes the place of all that the pool has. */
  pool?: string;
  addPool?: string[];
  removePool?: string[];
}

/** The folders that the pool has afterwards. */
export function foldersAfter(
  before: string[],
  { pool, addPool = [], removePool = [] }: PoolChange,
): string[] {
  const removed = removePool.map((given) => {
    const folder = [resolve(given), realPathOfNew(given)].find((path) => before.includes(path));
    if (folder === undefined)
      throw new UserError(
        `${resolve(given)} is not a folder of the pool. Those are: ${before.join(', ') || 'none'}.`,
      );
    return folder;
  });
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
