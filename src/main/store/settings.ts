import type { TaskName } from '../domain/labels/task';
import type { Database } from './database';

/** The features that selection and Health use. */
const MAIN_EMBEDDING = 'main';

/** The description of the project's extractor, which `features/` wrote and can read. */
export function recordedExtractor(db: Database): string | null {
  return db.value`SELECT (SELECT extractor FROM embeddings WHERE name = ${MAIN_EMBEDDING})`;
}

export function recordExtractor(db: Database, extractor: string): void {
  db.run`INSERT OR REPLACE INTO embeddings VALUES (${MAIN_EMBEDDING}, ${extractor})`;
  raiseRevision(db);
}

export function taskName(db: Database): TaskName {
  return db.value`SELECT coalesce((SELECT task FROM task_changes ORDER BY act_id DESC), task) FROM project`;
}

/** The owner has named it, so no file may decide it. */
export function isTaskChosen(db: Database): boolean {
  return db.value<number>`SELECT task_is_chosen FROM project` === 1;
}

export function recordTask(db: Database, task: TaskName, { isChosen }: { isChosen: boolean }): void {
  if (task !== taskName(db)) db.exec('DELETE FROM task_changes');
  db.run`UPDATE project SET task = iif(EXISTS (SELECT 1 FROM task_changes), task, ${task}),
    task_is_chosen = ${isChosen}`;
  raiseRevision(db);
}

/** The last item and the last act that the project brought from format 1. */
export function lastOfFormat1(db: Database): { item: number; act: number } {
  return db.value`SELECT json_object('item', last_item_of_format_1, 'act', last_act_of_format_1) AS "last:json"
    FROM project`;
}

/** How many files of the pool a stopped pass has not reached. */
export function countUnread(db: Database): number {
  return db.value`SELECT unread FROM project`;
}

export function recordUnread(db: Database, files: number): void {
  db.run`UPDATE project SET unread = ${files}, notice = NULL`;
}

/** What the owner should know until the next scan. */
export function noticeOf(db: Database): string[] {
  return db.values`SELECT notice FROM project WHERE notice IS NOT NULL`;
}

/** Tells the window that the items, their features or the labels have changed. */
export function raiseRevision(db: Database): void {
  db.run`UPDATE project SET revision = revision + 1`;
}

export function currentRevision(db: Database): number {
  return db.value`SELECT revision FROM project`;
}

/** By finding, those that the user has moved. */
export function savedThresholds(db: Database): Partial<Record<string, number>> {
  return Object.fromEntries(db.pairs<string, number>`SELECT * FROM thresholds`);
}

export function saveThreshold(db: Database, finding: string, threshold: number | null): void {
  if (threshold === null) db.run`DELETE FROM thresholds WHERE finding = ${finding}`;
  else db.run`INSERT OR REPLACE INTO thresholds VALUES (${finding}, ${threshold})`;
}

/** In seconds. */
export function framesEvery(db: Database): number {
  return db.value`SELECT frames_every FROM project`;
}

export function recordFramesEvery(db: Database, seconds: number): void {
  db.run`UPDATE project SET frames_every = ${seconds}`;
}
