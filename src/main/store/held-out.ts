/* The groups that test samples were drawn from. No batch takes from them, and no label in them trains. */

import { byName } from '../common/messages/words';
import type { Database } from './database';
import { raiseRevision } from './settings';

interface HeldOutGroups {
  attribute: string;
  groups: string[];
}

/** By item, its group. */
export function heldOutItems(db: Database): Map<number, string> {
  return new Map(db.pairs<number, string>`SELECT id, group_name FROM held_out_items`);
}

export function heldOutGroups(db: Database): (HeldOutGroups & { images: number })[] {
  const rows = db.rows<HeldOutGroups & { images: number }>`SELECT attribute,
      json_group_array(DISTINCT group_name) AS "groups:json",
      count(DISTINCT id) FILTER (WHERE EXISTS (SELECT 1 FROM pool WHERE pool.id = held_out_items.id)) AS images
    FROM held_out_items GROUP BY attribute`;
  return rows.map((row) => ({ ...row, groups: row.groups.toSorted(byName) }));
}

/** The batches whose groups are held out now. */
export function holdingBatches(db: Database): (HeldOutGroups & { id: number })[] {
  return db.rows`SELECT id, attribute,
      (SELECT json_group_array(DISTINCT group_name) FROM held_out WHERE batch_id = id) AS "groups:json"
    FROM holding_batches ORDER BY id`;
}

/** An item stays in its group, whatever a table says later. */
export function addHeldOut(db: Database, batchId: number, members: [itemId: number, group: string][]): void {
  const insert = db.prepare('INSERT OR IGNORE INTO held_out VALUES (?, ?, ?)');
  if (members.filter((member) => insert.run(batchId, ...member).changes > 0).length > 0) raiseRevision(db);
}
