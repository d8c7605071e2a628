// What there is to say of how a file became its picture. It goes by content, as the picture does.
import type { Remark } from '../domain/items/item';
import type { Database } from './database';

export function saveRemarks(db: Database, images: { hash: string; remark?: Remark | null }[]): void {
  const save = db.prepare('INSERT OR REPLACE INTO remarks VALUES (?, ?)');
  for (const { hash, remark } of images) if (remark) save.run(hash, remark);
}

/** The paths of the images that are there. */
export function pathsWithRemark(db: Database, remark: Remark): string[] {
  return db.values`SELECT path FROM remarks CROSS JOIN items USING (hash)
    WHERE remark = ${remark} AND NOT missing`;
}

/** Their paths, in rank order. */
export function flatPicks(db: Database, { id, size }: { id: number; size: number }): string[] {
  return db.values`SELECT path FROM picks CROSS JOIN items ON items.id = item_id CROSS JOIN remarks USING (hash)
    WHERE batch_id = ${id} AND rank <= ${size} AND remark = 'flat' ORDER BY rank`;
}
