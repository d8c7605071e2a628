import { column, type Database } from './database';

/** By item, its burst. An item that is alone has no entry. */
export function burstsOf(db: Database): Map<number, number> {
  return new Map(db.prepare<[], [number, number]>('SELECT item_id, first_id FROM bursts').raw().all());
}

/** These, and every item in the burst of one of them. */
export function withTheirBursts(db: Database, ids: number[]): number[] {
  return column(
    db,
    `WITH given AS (SELECT value FROM json_each(?))
     SELECT value FROM given UNION
     SELECT item_id FROM bursts WHERE first_id IN (SELECT first_id FROM bursts WHERE item_id IN given)`,
    JSON.stringify(ids),
  );
}
