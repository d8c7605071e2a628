// A delivery that is undone leaves the record, and waits here in case that was a slip.
import { undoAct } from './acts';
import type { Database } from './database';
import type { StoredDelivery } from './deliveries';
import { sql } from './sql';

/** Each table of the record with its twin, and the column that has the act. Acts are first, since the others refer to them. */
const TABLES = [
  { live: sql`acts`, undone: sql`undone_acts`, act: sql`id` },
  { live: sql`deliveries`, undone: sql`undone_deliveries`, act: sql`act_id` },
  { live: sql`statements`, undone: sql`undone_statements`, act: sql`act_id` },
  { live: sql`timings`, undone: sql`undone_timings`, act: sql`act_id` },
];

export function setDeliveryAside(db: Database, { act }: StoredDelivery): void {
  for (const { live, undone, act: column } of TABLES)
    db.run`INSERT INTO ${undone} SELECT * FROM ${live} WHERE ${column} = ${act} ORDER BY id`;
  // Later rows may be given these.
  db.exec('UPDATE undone_statements SET id = NULL; UPDATE undone_timings SET id = NULL');
  undoAct(db, act);
}

/** It has its old place among the acts, so the labels are as if it had never been undone. */
export function putDeliveryBack(db: Database, { act }: StoredDelivery): void {
  for (const { live, undone, act: column } of TABLES) {
    db.run`INSERT INTO ${live} SELECT * FROM ${undone} WHERE ${column} = ${act} ORDER BY rowid`;
    db.run`DELETE FROM ${undone} WHERE ${column} = ${act}`;
  }
}

/** The last that was undone is first. Those that were received again, or are of an earlier task, are left out. */
export function undoneDeliveries(db: Database): StoredDelivery[] {
  return db.rows`SELECT undone.id, act_id AS act, file, format, annotator, content, at AS receivedAt,
      (SELECT count(DISTINCT item_id) FROM undone_statements WHERE act_id = undone.act_id) AS images
    FROM undone_deliveries AS undone JOIN undone_acts ON undone_acts.id = act_id
    WHERE act_id > (SELECT coalesce(max(act_id), 0) FROM task_changes)
      AND NOT EXISTS (SELECT 1 FROM deliveries WHERE content = undone.content AND annotator IS undone.annotator)
    ORDER BY undone.rowid DESC`;
}

export function forgetUndoneDeliveries(db: Database): void {
  for (const { undone } of TABLES) db.run`DELETE FROM ${undone}`;
}
