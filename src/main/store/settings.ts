import { keyOf } from '../common/digest';
import type { Database } from './database';

const KEY_LENGTH = 12;

/** The description of the project's extractor, which `features/` wrote and can read. */
export function recordedExtractor(db: Database): string | null {
  return db.prepare<[], string | null>('SELECT extractor FROM project').pluck().get() ?? null;
}

export function recordExtractor(db: Database, extractor: string): void {
  db.prepare('UPDATE project SET extractor = ?').run(extractor);
}

/** Finds export keys within a name, whatever a tool has put around them. */
export const EXPORT_KEY = new RegExp(`k[0-9a-f]{${KEY_LENGTH}}(?![0-9a-f])`, 'gi');

/** Gives an item's export key, which never changes and tells a vendor nothing. */
export function exportKeys(db: Database): (itemId: number) => string {
  const salt = db.prepare<[], string>('SELECT salt FROM project').pluck().get();
  // The letter keeps a spreadsheet from reading a key such as 123e45 as a number.
  return (itemId) => `k${keyOf(salt, itemId).slice(0, KEY_LENGTH)}`;
}

/** How many files of the pool a stopped pass has not reached. */
export function countUnread(db: Database): number {
  return db.prepare<[], number>('SELECT unread FROM project').pluck().get() ?? 0;
}

export function recordUnread(db: Database, files: number): void {
  db.prepare('UPDATE project SET unread = ?').run(files);
}

/** To be called when the items, their features or the labels have changed. The draft is then out of date. */
export function noteChange(db: Database): void {
  db.prepare('UPDATE project SET revision = revision + 1').run();
  db.prepare("UPDATE batches SET stale = 1 WHERE state = 'draft'").run();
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
