import { greatest, groups } from 'd3-array';
import type { Database } from './database';
import { raiseRevision } from './settings';

/** By item, its burst. An item that is alone has no entry. */
export function burstsOf(db: Database): Map<number, number> {
  return new Map(db.pairs<number, number>`SELECT item_id, first_id FROM bursts`);
}

/** Gives an item a number that only those of its burst share. */
export function burstNumbering(db: Database): (id: number) => number {
  const bursts = burstsOf(db);
  return (id) => bursts.get(id) ?? id;
}

export function burstNumbers(db: Database, items: { id: number }[]): Int32Array {
  const burstOf = burstNumbering(db);
  return Int32Array.from(items, ({ id }) => burstOf(id));
}

/** These, and every item in the burst of one of them. */
export function withTheirBursts(db: Database, ids: number[]): number[] {
  return db.values`WITH given AS (SELECT value FROM json_each(${JSON.stringify(ids)}))
    SELECT value FROM given UNION
    SELECT item_id FROM bursts WHERE first_id IN (SELECT first_id FROM bursts WHERE item_id IN given)`;
}

/** The items that share a burst with a test image, whether that is back or still out. */
export function testBurstItems(db: Database): number[] {
  return db.values`SELECT id FROM test_burst_items`;
}

/** How many labeled test images train instead, having been drawn before bursts were kept apart. */
export function countGivenAway(db: Database): number {
  return db.value`SELECT count(*) FROM test_roles
    WHERE id IN (SELECT item_id FROM known_labels) AND id NOT IN test_items`;
}

/** Of the items that are there. `largest` has the members of the largest burst. */
export function countBursts(db: Database): { images: number; bursts: number; largest: number[] } {
  const members = db.pairs<number, number>`SELECT id, first_id
    FROM bursts CROSS JOIN items ON id = item_id WHERE missing = 0`;
  const bursts = groups(members, ([, burst]) => burst);
  const largest = greatest(bursts, ([, own]) => own.length)?.[1] ?? [];
  return { images: members.length, bursts: bursts.length, largest: largest.map(([id]) => id) };
}

/** A fingerprint of what they were found in. Null if they have not been looked for. */
export function burstsFoundIn(db: Database): string | null {
  return db.value`SELECT bursts_found_in FROM project`;
}

/** `members` are pairs of an item and the first of its burst, or null if those are as they were. */
export function saveBursts(
  db: Database,
  members: [id: number, first: number][] | null,
  foundIn: string,
): void {
  db.run`UPDATE project SET bursts_found_in = ${foundIn}`;
  if (!members) return;
  db.exec('DELETE FROM bursts');
  db.run`INSERT INTO bursts SELECT value ->> 0, value ->> 1 FROM json_each(${JSON.stringify(members)})`;
  raiseRevision(db);
}
