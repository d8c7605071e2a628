import { inTransaction, type Database } from './database';

/** A class of the YOLO and COCO exports. Its place in the list is its number in YOLO's. */
export interface ClassNumber {
  /** When it was first exported. */
  name: string;
  classId: number | null;
  cocoId: number | null;
}

/** Empty until the first such export. */
export function classNumbers(db: Database): ClassNumber[] {
  return db.rows`SELECT name, class_id AS classId, coco_id AS cocoId FROM class_numbers ORDER BY yolo_number`;
}

export function saveClassNumbers(db: Database, numbers: ClassNumber[]): void {
  const save = db.prepare('INSERT OR REPLACE INTO class_numbers VALUES (?, :cocoId, :classId, :name)');
  inTransaction(db, () => numbers.forEach((number, place) => save.run(place, number)));
}
