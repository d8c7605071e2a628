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

const known = new WeakMap<Database, { state: string; files: PoolFiles }>();

export function poolFiles(db: Database): PoolFiles {
  const span = idSpan(db);
  const [state, last] = [`${span} ${stateOfSources(db)}`, known.get(db)];
  if (last?.state === state) return last.files;
  const isInPool = new Uint8Array(span);
  for (const id of idsOfPoolFiles(db)) isInPool[id] = 1;
  const files = { span, isInPool, identical: identicalGroups(db) };
  known.set(db, { state, files });
  return files;
}
