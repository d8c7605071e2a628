import type { Decision, Decisions } from '../domain/batches/constraints';
import type { Database } from './database';

/** A spare is excluded by itself, as a duplicate of an image that stays. */
export type DecisionChange = [itemId: number, decision: Decision | 'spare' | null];

/** Those about unlabeled items. */
export function currentDecisions(db: Database): Decisions {
  // CROSS JOIN makes SQLite start from the few.
  return {
    kept: db.values`SELECT item_id FROM decisions CROSS JOIN pool ON pool.id = item_id
      WHERE decision = 'keep' ORDER BY decisions.id`,
    excluded: db.values`SELECT id FROM excluded_items CROSS JOIN unlabeled USING (id) ORDER BY id`,
  };
}

/** Null takes a decision away. Returns the changes that would undo these. */
export function saveDecisions(db: Database, changes: DecisionChange[]): DecisionChange[] {
  // Identical files share one decision, which is the last one made about any of them.
  const clearShared = db
    .prepare<[number], DecisionChange>(
      `DELETE FROM decisions
       WHERE decision <> 'spare' AND item_id IN (SELECT id FROM items WHERE hash = (SELECT hash FROM items WHERE id = ?))
       RETURNING item_id, decision`,
    )
    .raw();
  const clearOwn = db
    .prepare<[number], DecisionChange>('DELETE FROM decisions WHERE item_id = ? RETURNING item_id, decision')
    .raw();
  const insert = db.prepare('INSERT INTO decisions (item_id, decision) VALUES (?, ?)');
  return changes
    .flatMap(([id, decision]): DecisionChange[] => {
      const own = clearOwn.all(id);
      const isAlone = (decision ?? own.at(0)?.[1]) === 'spare';
      const earlier = [...own, ...(isAlone ? [] : clearShared.all(id))];
      if (decision) insert.run(id, decision);
      return decision ? [...earlier, [id, null]] : earlier;
    })
    .reverse();
}

/** The excluded items that `currentDecisions` leaves out, being labeled or pending. */
export function excludedSettled(db: Database): number[] {
  return db.values`SELECT id FROM excluded_items WHERE id IN settled_items`;
}

/** Labeled items too, which must not go out as examples or checks. */
export function neverSent(db: Database): Set<number> {
  return new Set(db.values<number>`SELECT id FROM excluded_items`);
}
