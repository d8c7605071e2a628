import { column, type Database } from './database';

export interface ClassRow {
  id: number;
  /** The one that it was made with. */
  name: string;
  digit: string | null;
  /** A file brought it, and it may be no class. */
  isDoubtful: 0 | 1;
}

/** Null leaves a field as it was. */
export interface ClassEdit {
  act: number;
  classId: number;
  name: string | null;
  description: string | null;
  isSkip?: 0 | 1;
}

export interface Offer {
  /** Null if the project was of format 1. */
  batch: number | null;
  classId: number;
  /** As the package had it. */
  name: string;
}

export function classRows(db: Database): ClassRow[] {
  return db
    .prepare<[], ClassRow>('SELECT id, name, digit, is_doubtful AS isDoubtful FROM classes ORDER BY id')
    .all();
}

export function addClassRow(db: Database, name: string): number {
  return column<number>(db, 'INSERT INTO classes (name) VALUES (?) RETURNING id', name)[0];
}

export function setDoubtful(db: Database, classId: number, isDoubtful: 0 | 1): void {
  db.prepare('UPDATE classes SET is_doubtful = ? WHERE id = ?').run(isDoubtful, classId);
}

export function hasDoubtfulClasses(db: Database): boolean {
  return column(db, 'SELECT 1 FROM classes WHERE is_doubtful LIMIT 1').length > 0;
}

/** The earliest first. */
export function classEdits(db: Database): ClassEdit[] {
  return db
    .prepare<[], ClassEdit>(
      'SELECT act_id AS act, class_id AS classId, name, description, is_skip AS isSkip FROM class_edits ORDER BY act_id, rowid',
    )
    .all();
}

export function addClassEdit(db: Database, edit: ClassEdit): void {
  db.prepare('INSERT INTO class_edits VALUES (:act, :classId, :name, :description, :isSkip)').run({
    isSkip: 0,
    ...edit,
  });
}

/** Any other row loses it. */
export function giveDigit(db: Database, classId: number, digit: string): void {
  db.prepare('UPDATE classes SET digit = NULL WHERE digit = ?').run(digit);
  db.prepare('UPDATE classes SET digit = ? WHERE id = ?').run(digit, classId);
}

export function takeDigit(db: Database, classId: number): void {
  db.prepare('UPDATE classes SET digit = NULL WHERE id = ?').run(classId);
}

export function allOffers(db: Database): Offer[] {
  return db
    .prepare<[], Offer>('SELECT batch_id AS batch, class_id AS classId, name FROM offered_classes')
    .all();
}

export function saveOffer(db: Database, offer: Offer): void {
  db.prepare('INSERT OR REPLACE INTO offered_classes VALUES (:batch, :classId, :name)').run(offer);
}
