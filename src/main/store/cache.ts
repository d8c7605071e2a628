import { deserialize, serialize } from 'node:v8';
import { rowOf, type Matrix } from '../compute/matrix';
import { floatsOf, inTransaction, openDatabase, type Database } from './database';

const MIGRATIONS = [
  `
  CREATE TABLE files (
    file TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE thumbnails (hash TEXT PRIMARY KEY, type TEXT NOT NULL, bytes BLOB NOT NULL) STRICT;
  -- A row of float32 for each of the space-separated hashes.
  CREATE TABLE feature_chunks (
    id INTEGER PRIMARY KEY, extractor TEXT NOT NULL, hashes TEXT NOT NULL, data BLOB NOT NULL
  ) STRICT;
  CREATE TABLE derived (key TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
  `,
];

export interface KnownFile {
  file: string;
  /** Changes when the file is written, so that an unchanged file need not be read again. */
  stamp: string;
  hash: string;
  width: number;
  height: number;
}

export interface Thumbnail {
  type: string;
  bytes: Buffer;
}

/** All that can be computed again from the images and the project. */
export class Cache {
  private readonly db: Database;

  constructor(file: string) {
    this.db = openDatabase(file, MIGRATIONS);
  }

  knownFiles(files: string[]): KnownFile[] {
    return this.db
      .prepare<[string], KnownFile>('SELECT * FROM files WHERE file IN (SELECT value FROM json_each(?))')
      .all(JSON.stringify(files));
  }

  /** One committed piece of a pass over the images: `features` has a row for each. */
  saveImages(
    images: { known: KnownFile; thumbnail: Thumbnail }[],
    extractor: string,
    { data }: Matrix,
  ): void {
    const saveFile = this.db.prepare(
      'INSERT OR REPLACE INTO files VALUES (:file, :stamp, :hash, :width, :height)',
    );
    const saveThumbnail = this.db.prepare('INSERT OR IGNORE INTO thumbnails VALUES (?, ?, ?)');
    inTransaction(this.db, () => {
      for (const { known, thumbnail } of images) {
        saveFile.run(known);
        saveThumbnail.run(known.hash, thumbnail.type, thumbnail.bytes);
      }
      this.db
        .prepare('INSERT INTO feature_chunks (extractor, hashes, data) VALUES (?, ?, ?)')
        .run(extractor, images.map(({ known }) => known.hash).join(' '), data);
    });
  }

  thumbnail(hash: string): Thumbnail | undefined {
    return this.db
      .prepare<[string], Thumbnail>('SELECT type, bytes FROM thumbnails WHERE hash = ?')
      .get(hash);
  }

  hashesWithFeatures(extractor: string): Set<string> {
    return new Set(this.featureChunks(extractor).flatMap(({ hashes }) => hashes));
  }

  /** The stored features of the wanted hashes, in no order. Chunks that have none of them are not read. */
  *features(extractor: string, isWanted: (hash: string) => boolean): Generator<[string, Float32Array]> {
    const readData = this.db
      .prepare<[number], Buffer>('SELECT data FROM feature_chunks WHERE id = ?')
      .pluck();
    for (const { id, hashes } of this.featureChunks(extractor)) {
      const blob = hashes.some(isWanted) && readData.get(id);
      if (!blob) continue;
      const data = floatsOf(blob);
      const chunk = { rows: hashes.length, columns: data.length / hashes.length, data };
      for (const [row, hash] of hashes.entries()) if (isWanted(hash)) yield [hash, rowOf(chunk, row)];
    }
  }

  /** `key` must cover all that `compute` depends on. */
  async remember<Result>(key: string, compute: () => Promise<Result>): Promise<Result> {
    const stored = this.db
      .prepare<[string], Buffer>('SELECT value FROM derived WHERE key = ?')
      .pluck()
      .get(key);
    if (stored) return deserialize(stored) as Result;
    const result = await compute();
    this.db.prepare('INSERT OR REPLACE INTO derived VALUES (?, ?)').run(key, serialize(result));
    return result;
  }

  close(): void {
    this.db.close();
  }

  private featureChunks(extractor: string): { id: number; hashes: string[] }[] {
    return this.db
      .prepare<[string], { id: number; hashes: string }>(
        'SELECT id, hashes FROM feature_chunks WHERE extractor = ?',
      )
      .all(extractor)
      .map(({ id, hashes }) => ({ id, hashes: hashes.split(' ') }));
  }
}
