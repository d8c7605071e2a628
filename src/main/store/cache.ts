import { deserialize, serialize } from 'node:v8';
import type { Statement } from 'better-sqlite3';
import type { Matrix } from '../compute/matrix';
import type { PageOutline, Remark } from '../domain/items/item';
import { floatsOf, inTransaction, openDatabase, type Database } from './database';
import { CACHE_MIGRATIONS } from './migrations/cache';
import { Shelf } from './shelf';
import { sql, type Sql } from './sql';

export interface KnownImage {
  width: number;
  height: number;
  remark: Remark | null;
  /** As JSON. */
  capture: string;
}

export interface KnownFile extends KnownImage {
  file: string;
  /** Changes when the file is written, so that an unchanged file need not be read again. */
  stamp: string;
  hash: string;
}

/** What a whole pass over a clip found. */
export interface ClipOutline {
  /** Of its frames, in milliseconds. */
  times: number[];
  damage?: string;
}

export interface Thumbnail {
  type: string;
  bytes: Buffer;
}

export interface ImageSummary {
  thumbnail: Thumbnail;
  quality: object;
  sketch: Uint8Array;
  outline?: PageOutline;
  orientation?: number | null;
}

/** A row for each hash. */
export interface FeatureChunk {
  extractor: string;
  hashes: string[];
  features: Matrix;
  /** Packed, in the same order. */
  regions?: Uint8Array;
}

export interface Keyed<Value> {
  key: string;
  value: Value;
}

/** The name among the latest results whose key says what the last whole scan saw. */
export const SCAN_STAMP = 'scan';

/** All that can be computed again from the images and the project. */
export class Cache {
  private readonly db: Database;
  private readonly loaded = new Map<string, Keyed<unknown>>();

  /** Prepared once, since a pass asks it of every file. */
  private readonly readImage: Statement<[string], KnownImage>;

  constructor(file: string) {
    // A migration may take away what a scan made.
    const afterMigrating = `DELETE FROM latest WHERE name = '${SCAN_STAMP}'`;
    this.db = openDatabase(file, CACHE_MIGRATIONS, { afterMigrating });
    this.readImage = this.db.prepare(
      `SELECT width, height, remark, capture
       FROM images JOIN captures USING (hash) LEFT JOIN remarks USING (hash) WHERE hash = ?`,
    );
  }

  knownFiles(files: string[]): KnownFile[] {
    return this.db.rows`SELECT file, stamp, hash, width, height, remark, capture
      FROM files JOIN images USING (hash) JOIN captures USING (hash) LEFT JOIN remarks USING (hash)
      WHERE file IN ${files}`;
  }

  knownImage(hash: string): KnownImage | undefined {
    return this.readImage.get(hash);
  }

  /** The hash that a file had when it had this stamp. */
  knownHash(file: string, stamp: string): string | undefined {
    return this.db.value`SELECT hash FROM files WHERE file = ${file} AND stamp = ${stamp}`;
  }

  clipOutline(hash: string, every: number): ClipOutline | undefined {
    return this.db
      .value`SELECT outline AS "outline:json" FROM clips WHERE hash = ${hash} AND every = ${every}`;
  }

  /** By hash. */
  pageOutlines(): Map<string, PageOutline> {
    return new Map(this.db.pairs<string, PageOutline>`SELECT hash, outline AS "outline:json" FROM pages`);
  }

  /** Gives that of a hash: null if it has none, and undefined if that is not known. */
  orientationFinder(): (hash: string) => number | null | undefined {
    const select = this.db.prepare<[string], number | null>(
      'SELECT orientation FROM orientations WHERE hash = ?',
    );
    return (hash) => select.pluck().get(hash);
  }

  saveClip(clip: Pick<KnownFile, 'file' | 'stamp' | 'hash'>, every: number, outline: ClipOutline): void {
    this.db.prepare('INSERT OR REPLACE INTO files VALUES (:file, :stamp, :hash)').run(clip);
    this.db.run`INSERT OR REPLACE INTO clips VALUES (${clip.hash}, ${every}, ${JSON.stringify(outline)})`;
  }

  /** One committed piece of a pass over the images. Files whose content is known already have no summary. */
  saveImages(images: { known: KnownFile; summary?: ImageSummary }[], chunk?: FeatureChunk): void {
    const saveFile = this.db.prepare('INSERT OR REPLACE INTO files VALUES (:file, :stamp, :hash)');
    const saveImage = this.db.prepare(
      'INSERT OR REPLACE INTO images VALUES (:hash, :width, :height, :quality, :sketch, :type, :bytes)',
    );
    const saveRemark = this.db.prepare('INSERT OR REPLACE INTO remarks VALUES (:hash, :remark)');
    const saveCapture = this.db.prepare('INSERT OR REPLACE INTO captures VALUES (:hash, :capture)');
    const saveOrientation = this.db.prepare('INSERT OR REPLACE INTO orientations VALUES (?, ?)');
    inTransaction(this.db, () => {
      for (const { known, summary } of images) {
        saveCapture.run(known);
        saveFile.run(known);
        if (known.remark) saveRemark.run(known);
        if (summary?.orientation !== undefined) saveOrientation.run(known.hash, summary.orientation);
        if (summary?.outline)
          this.db
            .run`INSERT OR REPLACE INTO pages VALUES (${known.hash}, ${JSON.stringify(summary.outline)})`;
        if (summary)
          saveImage.run({
            ...known,
            ...summary,
            ...summary.thumbnail,
            quality: JSON.stringify(summary.quality),
          });
      }
      if (chunk) this.saveFeatures(chunk);
    });
  }

  saveFeatures({ extractor, hashes, features, regions }: FeatureChunk): void {
    if (hashes.length === 0) return;
    const id = this.db.value<number>`INSERT INTO feature_chunks (extractor, hashes, data)
      VALUES (${extractor}, ${hashes.join(' ')}, ${features.data}) RETURNING id`;
    if (regions?.length) this.db.run`INSERT INTO region_chunks VALUES (${id}, ${regions})`;
  }

  /** Drops the features of extractors whose ids start with `prefix`, but for those of `kept`. */
  forgetFeatures(prefix: string, kept: string): void {
    this.db.run`DELETE FROM feature_chunks WHERE instr(extractor, ${prefix}) = 1 AND extractor <> ${kept}`;
  }

  thumbnail(hash: string): Thumbnail | undefined {
    return this.db.rows<Thumbnail>`SELECT type, bytes FROM images WHERE hash = ${hash}`.at(0);
  }

  sketch(hash: string): Uint8Array | undefined {
    const bytes = this.db.value<Buffer | undefined>`SELECT sketch FROM images WHERE hash = ${hash}`;
    return bytes && new Uint8Array(bytes);
  }

  /** The quality signals of each, with its sketch. */
  qualities<Signals>(hashes: string[]): ((Signals & { sketch: Uint8Array }) | undefined)[] {
    const read = this.db.prepare<[string], { quality: string; sketch: Buffer }>(
      'SELECT quality, sketch FROM images WHERE hash = ?',
    );
    return hashes.map((hash) => {
      const row = read.get(hash);
      return row && { ...(JSON.parse(row.quality) as Signals), sketch: row.sketch };
    });
  }

  hashesWithFeatures(extractor: string): Set<string> {
    return new Set([...this.featureChunks(extractor)].flatMap(({ hashes }) => hashes));
  }

  /** The chunks that have any of the wanted hashes. */
  *features(extractor: string, isWanted: (hash: string) => boolean): Generator<FeatureChunk> {
    for (const { hashes, bytes } of this.chunksIn(sql`feature_chunks`, extractor, isWanted)) {
      const data = floatsOf(bytes);
      const features = { rows: hashes.length, columns: data.length / hashes.length, data };
      yield { extractor, hashes, features };
    }
  }

  /** Like `features`. They are packed. */
  regions(extractor: string, isWanted: (hash: string) => boolean) {
    return this.chunksIn(sql`region_chunks`, extractor, isWanted);
  }

  shelf(name: string, mostBytes: number): Shelf {
    return new Shelf(this.db, name, mostBytes);
  }

  /** `key` must cover all that `compute` depends on. */
  async remember<Result>(key: string, compute: () => Promise<Result>): Promise<Result> {
    const stored = this.db.value<Buffer | undefined>`SELECT value FROM derived WHERE key = ${key}`;
    if (stored) return deserialize(stored) as Result;
    const result = await compute();
    this.db.run`INSERT OR REPLACE INTO derived VALUES (${key}, ${serialize(result)})`;
    return result;
  }

  /** The newest result of this name. It is read once, and again when another process has replaced it. */
  latest<Value>(name: string): Keyed<Value> | undefined {
    const row = this.db.rows<Keyed<Buffer | null>>`SELECT key,
      iif(key = ${this.loaded.get(name)?.key}, NULL, value) AS value FROM latest WHERE name = ${name}`.at(0);
    if (row?.value) this.loaded.set(name, { key: row.key, value: deserialize(row.value) });
    return row && (this.loaded.get(name) as Keyed<Value>);
  }

  latestKey(name: string): string | undefined {
    return this.db.value`SELECT key FROM latest WHERE name = ${name}`;
  }

  /** Like `remember`, but the result takes the place of the last one of this name. */
  async rememberLatest<Value>(name: string, key: string, compute: () => Promise<Value>): Promise<Value> {
    const stored = this.latest<Value>(name);
    if (stored?.key === key) return stored.value;
    const value = await compute();
    this.saveLatest(name, key, value);
    return value;
  }

  saveLatest(name: string, key: string, value: unknown): void {
    this.db.run`INSERT OR REPLACE INTO latest VALUES (${name}, ${key}, ${serialize(value)})`;
    this.loaded.delete(name);
  }

  close(): void {
    this.db.close();
  }

  private *chunksIn(table: Sql, extractor: string, isWanted: (hash: string) => boolean) {
    for (const { id, hashes } of this.featureChunks(extractor)) {
      const bytes =
        hashes.some(isWanted) &&
        this.db.value<Buffer | undefined>`SELECT data FROM ${table} WHERE id = ${id}`;
      if (bytes) yield { hashes, bytes };
    }
  }

  private *featureChunks(extractor: string): Generator<{ id: number; hashes: string[] }> {
    const chunks = this.db.prepare<[string], { id: number; hashes: string }>(
      'SELECT id, hashes FROM feature_chunks WHERE extractor = ?',
    );
    for (const { id, hashes } of chunks.iterate(extractor)) yield { id, hashes: hashes.split(' ') };
  }
}
