// What was done, in order. Statements and edits of classes hang on an act, and go with it.
import type { Database } from './database';
import { saveDecisions, type DecisionChange } from './decisions';
import { dropUnusedShapes } from './label-values';

export type ActKind = 'edit' | 'reading' | 'delivery';

export function addAct(db: Database, kind: ActKind, summary: string): number {
  return db.value`INSERT INTO acts (kind, summary, at) VALUES (${kind}, ${summary}, ${new Date().toISOString()})
    RETURNING id`;
}

/** Makes decisions, as an edit. */
export function addDecisions(db: Database, summary: string, changes: DecisionChange[]): void {
  const earlier = JSON.stringify(saveDecisions(db, changes));
  db.run`UPDATE acts SET earlier_decisions = ${earlier} WHERE id = ${addAct(db, 'edit', summary)}`;
}

export interface Edit {
  act: number;
  summary: string;
  isDecision: 0 | 1;
}

export function lastEdit(db: Database): Edit | undefined {
  return db.rows<Edit>`SELECT id AS act, summary, earlier_decisions IS NOT NULL AS isDecision FROM acts
    WHERE kind = 'edit' ORDER BY id DESC LIMIT 1`.at(0);
}

export function isEdit(db: Database, act: number): boolean {
  return db.values`SELECT 1 FROM acts WHERE id = ${act} AND kind = 'edit'`.length > 0;
}

export function undoAct(db: Database, act: number): void {
  const earlier = db.value<DecisionChange[] | null | undefined>`DELETE FROM acts WHERE id = ${act}
    RETURNING earlier_decisions AS "earlier:json"`;
  if (earlier) saveDecisions(db, earlier);
  else dropUnusedShapes(db);
}

/** It differs once an act has been made or undone. */
export function stateOfActs(db: Database): string {
  return db.value`SELECT concat_ws(' ', count(*), max(id), max(at)) FROM acts`;
}
