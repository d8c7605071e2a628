import type { Database } from './database';

export interface ClassRow {
  id: number;
  /** The one that it was made with. */
  name: string;
  digit: string | null;
  /** A file brought it, and it may be no class. */
  isDoubtful: 0 | 1;
}

/** Null leaves a field as it was. A skip with a new name deletes the class. */
export interface ClassEdit {
  act: number;
  classId: number;
  name: string | null;
  description: string | null;
  isSkip: 0 | 1;
}

export interface Offer {
  /** Null if the project was of format 1. */
  batch: number | null;
  classId: number;
  /** As the package had it. */
  name: string;
}

export function classRows(db: Database): ClassRow[] {
  return db.rows`SELECT id, name, digit, is_doubtful AS isDoubtful FROM classes ORDER BY id`;
}

export function addClassRow(db: Database, name: string): number {
  return db.value`INSERT INTO classes (name) VALUES (${name}) RETURNING id`;
}

export function setDoubtful(db: Database, classId: number, isDoubtful: 0 | 1): void {
  db.run`UPDATE classes SET is_doubtful = ${isDoubtful} WHERE id = ${classId}`;
}

export function hasDoubtfulClasses(db: Database): boolean {
  return db.values`SELECT 1 FROM classes WHERE is_doubtful LIMIT 1`.length > 0;
}

/** The earliest first. */
export function classEdits(db: Database): ClassEdit[] {
  return db.rows`SELECT act_id AS act, class_id AS classId, name, description, is_skip AS isSkip
    FROM class_edits ORDER BY act_id, rowid`;
}

export type ClassChange = { name?: string; description?: string; isSkip?: boolean };

export function addClassEdit(db: Database, act: number, classId: number, change: ClassChange): void {
  const { name, description, isSkip = false } = change;
  db.run`INSERT INTO class_edits VALUES (${act}, ${classId}, ${name}, ${description}, ${isSkip})`;
}

/** Any other row loses it. */
export function setDigit(db: Database, classId: number, digit: string | null): void {
  db.run`UPDATE classes SET digit = NULL WHERE digit = ${digit}`;
  db.run`UPDATE classes SET digit = ${digit} WHERE id = ${classId}`;
}

export function allOffers(db: Database): Offer[] {
  return db.rows`SELECT batch_id AS batch, class_id AS classId, name FROM offered_classes`;
}

export function saveOffer(db: Database, { batch, classId, name }: Offer): void {
  db.run`INSERT OR REPLACE INTO offered_classes VALUES (${batch}, ${classId}, ${name})`;
}
