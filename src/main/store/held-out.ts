/* The groups that test samples were drawn from. No batch takes from them, and no label in them trains. */

import { byName } from '../common/messages/words';
import { type Database, column } from './database';
import { raiseRevision } from './settings';

/** By item, its group. */
export function heldOutItems(db: Database): Map<number, string> {
  return new Map(db.prepare<[], [number, string]>('SELECT id, group_name FROM held_out_items').raw().all());
}

export function heldOutGroups(db: Database): { attribute: string; groups: string[]; images: number }[] {
  return db
    .prepare<[], { attribute: string; groups: string; images: number }>(
      `SELECT attribute, json_group_array(DISTINCT group_name) AS groups,
         count(DISTINCT id) FILTER (WHERE EXISTS (SELECT 1 FROM pool WHERE pool.id = held_out_items.id)) AS images
       FROM held_out_items GROUP BY attribute`,
    )
    .all()
    .map((row) => ({ ...row, groups: (JSON.parse(row.groups) as string[]).sort(byName) }));
}

/** The batches whose groups are held out now. */
export function holdingBatches(db: Database): { id: number; attribute: string; groups: string[] }[] {
  return db
    .prepare<[], { id: number; attribute: string }>('SELECT id, attribute FROM holding_batches ORDER BY id')
    .all()
    .map((batch) => ({
      ...batch,
      groups: column(db, 'SELECT DISTINCT group_name FROM held_out WHERE batch_id = ?', batch.id),
    }));
}

/** An item stays in its group, whatever a table says later. */
export function addHeldOut(db: Database, batchId: number, members: [itemId: number, group: string][]): void {
  const insert = db.prepare('INSERT OR IGNORE INTO held_out VALUES (?, ?, ?)');
  if (members.filter((member) => insert.run(batchId, ...member).changes > 0).length > 0) raiseRevision(db);
}
