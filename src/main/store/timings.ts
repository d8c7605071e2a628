import type { AuthoredTiming } from '../domain/labeling/timing';
import type { Database } from './database';

export interface StoredTiming extends AuthoredTiming {
  itemId: number;
  batch: number | null;
}

/** In the order of the work. */
export function addTimings(db: Database, act: number, timings: StoredTiming[]): void {
  const insert = db.prepare(
    `INSERT INTO timings (act_id, item_id, batch_id, annotator, seconds, is_in_grid, planted, missed)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  for (const { itemId, batch, annotator, seconds, isInGrid = false, planted = 0, missed = 0 } of timings)
    insert.run(act, itemId, batch, annotator, seconds, Number(isInGrid), planted, missed);
}

/** Each person's first look at each image of a batch, since a later file repeats it and a correction is quicker. */
export function firstTimings(db: Database): StoredTiming[] {
  return db.rows`SELECT item_id AS itemId, batch_id AS batch, annotator, seconds, planted, missed,
      iif(is_in_grid, 'true', 'false') AS "isInGrid:json"
    FROM timings WHERE id IN (SELECT min(id) FROM timings GROUP BY item_id, coalesce(batch_id, -act_id), annotator)
    ORDER BY id`;
}
