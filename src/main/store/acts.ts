// What was done, in order. Statements and edits of classes hang on an act, and go with it.
import { column, type Database } from './database';
import { saveDecisions, type DecisionChange } from './decisions';

export type ActKind = 'edit' | 'reading' | 'delivery';

export function addAct(db: Database, kind: ActKind, summary: string): number {
  const insert = db.prepare('INSERT INTO acts (kind, summary, at) VALUES (?, ?, ?)');
  return Number(insert.run(kind, summary, new Date().toISOString()).lastInsertRowid);
}

/** Makes decisions, as an edit. */
export function addDecisions(db: Database, summary: string, changes: DecisionChange[]): void {
  db.prepare('UPDATE acts SET earlier_decisions = ? WHERE id = ?').run(
    JSON.stringify(saveDecisions(db, changes)),
    addAct(db, 'edit', summary),
  );
}

export interface Edit {
  act: number;
  summary: string;
  isDecision: 0 | 1;
}

export function lastEdit(db: Database): Edit | undefined {
  return db
    .prepare<[], Edit>(
      `SELECT id AS act, summary, earlier_decisions IS NOT NULL AS isDecision FROM acts WHERE kind = 'edit' ORDER BY id DESC`,
    )
    .get();
}

export function undoAct(db: Database, act: number): void {
  const [earlier] = column<string | null>(
    db,
    'DELETE FROM acts WHERE id = ? RETURNING earlier_decisions',
    act,
  );
  if (earlier) saveDecisions(db, JSON.parse(earlier) as DecisionChange[]);
}
