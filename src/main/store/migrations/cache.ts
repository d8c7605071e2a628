import type { Database, Migration } from '../database';

export const CACHE_MIGRATIONS: Migration[] = [
  `
  CREATE TABLE files (file TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL) STRICT, WITHOUT ROWID;
  -- quality is JSON. The thumbnail is last, so that the rest is read without it.
  CREATE TABLE images (
    hash TEXT PRIMARY KEY, width INTEGER NOT NULL, height INTEGER NOT NULL, quality TEXT NOT NULL,
    sketch BLOB NOT NULL, type TEXT NOT NULL, bytes BLOB NOT NULL
  ) STRICT;
  -- A row of float32 for each of the space-separated hashes.
  CREATE TABLE feature_chunks (
    id INTEGER PRIMARY KEY, extractor TEXT NOT NULL, hashes TEXT NOT NULL, data BLOB NOT NULL
  ) STRICT;
  CREATE TABLE derived (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
  -- Results as large as the pool, of which only the newest of each name is kept
  CREATE TABLE latest (name TEXT PRIMARY KEY, key TEXT NOT NULL, value BLOB NOT NULL) STRICT;
  `,
  (db) => {
    db.exec('CREATE TABLE remarks (hash TEXT PRIMARY KEY, remark TEXT NOT NULL) STRICT, WITHOUT ROWID');
    forgetMisreadImages(db);
  },
  // Packed, for each of the chunk's hashes. They are apart, so that features are read without them.
  'CREATE TABLE region_chunks (id INTEGER PRIMARY KEY REFERENCES feature_chunks ON DELETE CASCADE, data BLOB NOT NULL) STRICT',
  `
  -- JSON. Every image that has been looked at for one has a row.
  CREATE TABLE captures (hash TEXT PRIMARY KEY, capture TEXT NOT NULL) STRICT, WITHOUT ROWID;
  -- JSON: the milliseconds of the frames that a whole pass gave, and whether it met damage
  CREATE TABLE clips (hash TEXT, every REAL, outline TEXT NOT NULL, PRIMARY KEY (hash, every)) STRICT, WITHOUT ROWID;
  `,
];

/** Those that the first decoder may have got wrong. The rest, and so a pool of JPEGs, need not be read again. */
function forgetMisreadImages(db: Database): void {
  db.function('extension', (file) => String(file).split('.').at(-1)?.toLowerCase());
  const forgotten = new Set(
    db
      .prepare(
        `DELETE FROM images WHERE hash IN (
           SELECT hash FROM files JOIN images USING (hash) WHERE extension(file) NOT IN ('jpg', 'jpeg')
             AND (extension(file) IN ('tif', 'tiff', 'bmp', 'heic', 'heif') OR quality ->> 'contrast' < 0.4)
         ) RETURNING hash`,
      )
      .pluck()
      .all(),
  );
  if (forgotten.size === 0) return;
  // A chunk keeps its rows, under a name that no image has.
  db.function('without_forgotten', (hashes) =>
    String(hashes).replace(/\S+/g, (hash) => (forgotten.has(hash) ? '-' : hash)),
  );
  db.exec(`UPDATE feature_chunks SET hashes = without_forgotten(hashes) WHERE extractor NOT LIKE 'imported %';
    DELETE FROM derived; DELETE FROM latest`);
}
