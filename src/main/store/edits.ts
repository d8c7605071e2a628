import type { Database } from './database';
import { saveDecisions, type Decision } from './decisions';
import { replaceLabels } from './labels';

/** A new value for each of some item ids. Null is for none. */
export type Edit =
  | { of: 'decisions'; changes: [number, Decision | null][] }
  | { of: 'labels'; changes: [number, string | null][] };

const MOST_KEPT = 1000;

/** Applies an edit, and records how to undo it. */
export function recordEdit(db: Database, edit: Edit, summary: string): void {
  const { lastInsertRowid } = db
    .prepare('INSERT INTO edits (summary, inverse) VALUES (?, ?)')
    .run(summary, JSON.stringify(apply(db, edit)));
  db.prepare('DELETE FROM edits WHERE id <= ?').run(Number(lastInsertRowid) - MOST_KEPT);
}

export function lastEdit(db: Database): string | null {
  return db.prepare<[], string>('SELECT summary FROM edits ORDER BY id DESC').pluck().get() ?? null;
}

export function undoLastEdit(db: Database): void {
  const inverse = db
    .prepare<[], string>('DELETE FROM edits WHERE id = (SELECT max(id) FROM edits) RETURNING inverse')
    .pluck()
    .get();
  if (inverse) apply(db, JSON.parse(inverse) as Edit);
}

function apply(db: Database, edit: Edit): Edit {
  return edit.of === 'decisions'
    ? { ...edit, changes: saveDecisions(db, edit.changes) }
    : { ...edit, changes: replaceLabels(db, 'window', edit.changes) };
}
