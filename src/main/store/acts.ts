// What was done, in order. Statements and edits of classes hang on an act, and go with it.
import type { TaskName } from '../domain/labels/task';
import type { Database } from './database';
import { saveDecisions, type DecisionChange } from './decisions';
import { dropUnusedShapes } from './label-values';
import { raiseRevision } from './settings';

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

export function addTaskChange(db: Database, act: number, task: TaskName): void {
  db.run`INSERT INTO task_changes SELECT ${act}, ${task}, coalesce(max(id), 0) FROM label_sources`;
  raiseRevision(db);
}

function changesTask(db: Database, act: number): boolean {
  return db.values`SELECT 1 FROM task_changes WHERE act_id = ${act}`.length > 0;
}

export function isOfEarlierTask(db: Database, location: string): boolean {
  return Boolean(db.value<number>`SELECT EXISTS (SELECT 1 FROM label_sources JOIN task_changes
    ON id <= last_label_source WHERE location = ${location})`);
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
  if (changesTask(db, act)) raiseRevision(db);
  const earlier = db.value<DecisionChange[] | null | undefined>`DELETE FROM acts WHERE id = ${act}
    RETURNING earlier_decisions AS "earlier:json"`;
  if (earlier) saveDecisions(db, earlier);
  else dropUnusedShapes(db);
}

/** It differs once an act has been made or undone. */
export function stateOfActs(db: Database): string {
  return db.value`SELECT concat_ws(' ', count(*), max(id), max(at)) FROM acts`;
}
