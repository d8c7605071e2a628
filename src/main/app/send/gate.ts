/* The one gate for what goes to a vendor. Drafts ask it so as to fill their budgets, and packages so as to be sure. */

import { UserError } from '../../common/messages/errors';
import { CLEARANCES } from '../../domain/attributes/rule';
import { clearancesOf } from '../../sources/attributes/clearances';
import { pictureTest } from '../../sources/attributes/picture-test';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { neverSent } from '../../store/decisions';

/**
 * Whether an item may be in a package, by the project's rules and a draft's conditions. Exclusions are the caller's
 * to heed, since a draft is planned for decisions that are not saved yet.
 */
export function sendableUnder(
  db: Database,
  where: string[] = [],
  reading?: { isLasting: boolean },
): (id: number) => boolean {
  const [clearances, meets] = [clearancesOf(db)?.clearances, pictureTest(db, where, reading)];
  return (id) => (!clearances || clearances[id] === CLEARANCES.cleared) && meets(id);
}

/** Whether an item may go out with a batch now, as an image, an example or a key. */
export function gateFor(db: Database, batch: StoredBatch): (id: number) => boolean {
  const { where = [] } = batch.settings;
  try {
    const isSendable = sendableUnder(db, where, { isLasting: batch.state !== 'draft' });
    const excluded = neverSent(db);
    return (id) => isSendable(id) && !excluded.has(id);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `Batch ${batch.id} may hold only images with ${where.join(' and ')}. ${error.message}`,
    );
  }
}
