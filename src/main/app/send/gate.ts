import { testOf } from '../../sources/attributes/item-attributes';
import type { Database } from '../../store/database';

/** Whether an item may be in a package, by the project's rules and a draft's conditions. Exclusions are the caller's to heed. */
export function sendableUnder(db: Database, where?: string[]): (id: number) => boolean {
  return testOf(db, where);
}
