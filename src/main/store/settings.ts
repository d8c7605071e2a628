import type { TaskName } from '../domain/labels/task';
import { column, type Database } from './database';

/** The features that selection and Health use. */
const MAIN_EMBEDDING = 'main';

/** The description of the project's extractor, which `features/` wrote and can read. */
export function recordedExtractor(db: Database): string | null {
  return column<string>(db, 'SELECT extractor FROM embeddings WHERE name = ?', MAIN_EMBEDDING).at(0) ?? null;
}

export function recordExtractor(db: Database, extractor: string): void {
  db.prepare('INSERT OR REPLACE INTO embeddings VALUES (?, ?)').run(MAIN_EMBEDDING, extractor);
  raiseRevision(db);
}

export function taskName(db: Database): TaskName {
  return column<TaskName>(db, 'SELECT task FROM project')[0];
}

/** The owner has named it, so no file may decide it. */
export function isTaskChosen(db: Database): boolean {
  return column<number>(db, 'SELECT task_is_chosen FROM project')[0] === 1;
}

export function recordTask(db: Database, task: TaskName, { isChosen }: { isChosen: boolean }): void {
  db.prepare('UPDATE project SET task = ?, task_is_chosen = ?').run(task, Number(isChosen));
  raiseRevision(db);
}

/** The last item and the last act that the project brought from format 1. */
export function lastOfFormat1(db: Database): { item: number; act: number } {
  return db
    .prepare<[], { item: number; act: number }>(
      'SELECT last_item_of_format_1 AS item, last_act_of_format_1 AS act FROM project',
    )
    .all()[0];
}

/** How many files of the pool a stopped pass has not reached. */
export function countUnread(db: Database): number {
  return db.prepare<[], number>('SELECT unread FROM project').pluck().get() ?? 0;
}

export function recordUnread(db: Database, files: number): void {
  db.prepare('UPDATE project SET unread = ?, notice = NULL').run(files);
}

/** What the owner should know until the next scan. */
export function noticeOf(db: Database): string[] {
  return column(db, 'SELECT notice FROM project WHERE notice IS NOT NULL');
}

/** Tells the window that the items, their features or the labels have changed. */
export function raiseRevision(db: Database): void {
  db.prepare('UPDATE project SET revision = revision + 1').run();
}

export function currentRevision(db: Database): number {
  return db.prepare<[], number>('SELECT revision FROM project').pluck().get() ?? 0;
}

/** By finding, those that the user has moved. */
export function savedThresholds(db: Database): Partial<Record<string, number>> {
  return Object.fromEntries(db.prepare<[], [string, number]>('SELECT * FROM thresholds').raw().all());
}

export function saveThreshold(db: Database, finding: string, threshold: number | null): void {
  if (threshold === null) db.prepare('DELETE FROM thresholds WHERE finding = ?').run(finding);
  else db.prepare('INSERT OR REPLACE INTO thresholds VALUES (?, ?)').run(finding, threshold);
}

/** In seconds. */
export function framesEvery(db: Database): number {
  return column<number>(db, 'SELECT frames_every FROM project')[0];
}

export function recordFramesEvery(db: Database, seconds: number): void {
  db.prepare('UPDATE project SET frames_every = ?').run(seconds);
}
