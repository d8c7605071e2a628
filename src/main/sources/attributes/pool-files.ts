import { remembered } from '../../common/control/once';
import { idsOfPoolFiles, identicalGroups } from '../../store/catalogue';
import type { Database } from '../../store/database';
import { idSpan } from '../../store/items';
import { stateOfSources } from '../../store/sources';

export interface PoolFiles {
  /** One more than the largest id. */
  span: number;
  /** By item id, 1 for a file in one of the pool's folders, whatever has become of it. */
  isInPool: Uint8Array;
  /** The items that share their bytes, wherever they are. */
  identical: number[][];
}

export const poolFiles = remembered(
  (db: Database) => `${idSpan(db)} ${stateOfSources(db)}`,
  (db): PoolFiles => {
    const isInPool = new Uint8Array(idSpan(db));
    for (const id of idsOfPoolFiles(db)) isInPool[id] = 1;
    return { span: isInPool.length, isInPool, identical: identicalGroups(db) };
  },
);
