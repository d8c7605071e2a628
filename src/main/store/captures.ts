/* What cameras wrote in the files. It goes by content, as the picture does. */

import type { Capture } from '../domain/items/item';
import type { Database } from './database';
import { raiseRevision } from './settings';
import { Sql } from './sql';

/** Each comes as JSON. A clip's local time may turn up late, and then stays when the clip is renamed or moved. */
export function saveCaptures(db: Database, images: { hash: string; capture?: string | null }[]): void {
  const save = db.prepare(
    `INSERT INTO captures
     VALUES (:hash, :capture ->> 'taken', :capture ->> 'camera', :capture ->> 'latitude', :capture ->> 'longitude')
     ON CONFLICT DO UPDATE SET taken = excluded.taken, camera = excluded.camera
     WHERE :capture ->> 'clock' IS NULL AND (taken IS NOT excluded.taken OR camera IS NOT excluded.camera)`,
  );
  const saved = images.filter(
    ({ hash, capture }) => capture && capture !== '{}' && save.run({ hash, capture }).changes > 0,
  );
  if (saved.length > 0) raiseRevision(db);
}

/** Pairs of an item and its value, for the items that are there and have one. */
export function capturedValues<Field extends keyof Capture>(
  db: Database,
  field: Field,
): [number, Required<Capture>[Field]][] {
  return db.pairs`SELECT id, ${new Sql(field)} AS value FROM captures CROSS JOIN items USING (hash)
    WHERE value IS NOT NULL AND missing = 0`;
}
