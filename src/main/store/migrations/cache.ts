import type { Migration } from '../database';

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
  `
  CREATE TABLE remarks (hash TEXT PRIMARY KEY, remark TEXT NOT NULL) STRICT, WITHOUT ROWID;
  -- The first decoder got some pictures wrong. Imported features stay, since their file may be gone.
  DELETE FROM images; DELETE FROM derived; DELETE FROM latest;
  DELETE FROM feature_chunks WHERE extractor NOT LIKE 'imported %';
  `,
  // Packed, for each of the chunk's hashes. They are apart, so that features are read without them.
  'CREATE TABLE region_chunks (id INTEGER PRIMARY KEY REFERENCES feature_chunks ON DELETE CASCADE, data BLOB NOT NULL) STRICT',
  `
  -- JSON. Every image has a row.
  CREATE TABLE captures (hash TEXT PRIMARY KEY, capture TEXT NOT NULL) STRICT, WITHOUT ROWID;
  -- JSON: the milliseconds of the frames that a whole pass gave, and whether it met damage
  CREATE TABLE clips (hash TEXT, every REAL, outline TEXT NOT NULL, PRIMARY KEY (hash, every)) STRICT, WITHOUT ROWID;
  `,
  `DELETE FROM images WHERE hash NOT IN (SELECT hash FROM captures);
   DELETE FROM feature_chunks WHERE extractor LIKE 'dinov2-small 1 %'`,
  `
  -- JSON: how many pages a TIFF has, and what they leave out. A plain picture has no row.
  CREATE TABLE pages (hash TEXT PRIMARY KEY, outline TEXT NOT NULL) STRICT, WITHOUT ROWID;
  -- Clips and TIFFs are read once more, for their times and their pages
  DELETE FROM captures WHERE hash IN (
    SELECT hash FROM files WHERE instr(file, '#t=') OR file LIKE '%.tif' OR file LIKE '%.tiff');
  `,
  // By EXIF, or null for an image that has none. Without a row, its file has to be asked.
  'CREATE TABLE orientations (hash TEXT PRIMARY KEY, orientation INTEGER) STRICT, WITHOUT ROWID',
  `
  -- What is too large to keep for every image. used rises with each use, and the least recently used go first.
  CREATE TABLE shelved (
    id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, key TEXT NOT NULL, used INTEGER NOT NULL, size INTEGER NOT NULL,
    UNIQUE (shelf, key)
  ) STRICT;
  CREATE TABLE shelved_bytes (id INTEGER PRIMARY KEY REFERENCES shelved ON DELETE CASCADE, bytes BLOB NOT NULL) STRICT;
  `,
];
