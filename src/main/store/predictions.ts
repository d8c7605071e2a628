import { sum } from 'd3-array';
import type { AllPredictions, Prediction, PredictionSource } from '../domain/labels/prediction';
import type { Database } from './database';
import { raiseRevision } from './settings';
import { sql } from './sql';

/** A file or a folder that has been read. */
export interface PredictionFile extends PredictionSource {
  /** Fingerprints: of what it said; and, if it is large, of all that the reading rested on. */
  content: string;
  stamp: string | null;
}

/** `given` is how many predictions it gave, and `images` how many of them are still in force. */
export function predictionFiles(db: Database): (PredictionFile & { id: number; given: number })[] {
  return db.rows`SELECT id, location, read_as AS readAs, warnings AS "warnings:json", content, stamp, images AS given,
      (SELECT count(*) FROM predictions WHERE source_id = id) AS images
    FROM prediction_sources ORDER BY id`;
}

/** All of them together, under the location of the last, with a fingerprint of what they say. */
export function predictionSource(db: Database): (AllPredictions & { content: string }) | null {
  const files = predictionFiles(db);
  if (files.length === 0) return null;
  return {
    location: files[files.length - 1].location,
    readAs: [...new Set(files.map(({ readAs }) => readAs))].join('; '),
    images: sum(files, ({ images }) => images),
    warnings: files.flatMap(({ warnings }) => warnings),
    sources: files.map(({ location, readAs, images }) => ({ location, readAs, images })),
    content: files.map(({ content }) => content).join(),
  };
}

export function removePredictions(db: Database): void {
  db.exec('DELETE FROM predictions; DELETE FROM prediction_sources');
  raiseRevision(db);
}

const ROWS_AT_ONCE = 2000;

/** Predictions wait in a temporary table, so that they fill no memory, and the project is not locked while they are read. */
export class PredictionStage {
  private readonly waiting: [source: number, itemId: number, json: string | null][] = [];

  constructor(private readonly db: Database) {
    db.exec(`CREATE TEMP TABLE staged (source INTEGER, item_id INTEGER, value TEXT);
      CREATE UNIQUE INDEX temp.staged_by_item ON staged (source, item_id)`);
  }

  /** `source` is its place among those that are read. With null, it says nothing of the item, whatever else it has. */
  add(source: number, itemId: number, json: string | null): void {
    if (this.waiting.push([source, itemId, json]) === ROWS_AT_ONCE) this.flush();
  }

  count(source: number): number {
    this.flush();
    return this.db.value`SELECT count(*) FROM staged WHERE source = ${source} AND value IS NOT NULL`;
  }

  /** It takes the place of what the same location said before, and of what others say of its images. Call it in a transaction. */
  save(source: number, { location, readAs, images, warnings, content, stamp }: PredictionFile): void {
    const { db } = this;
    db.run`DELETE FROM predictions WHERE source_id = (SELECT id FROM prediction_sources WHERE location = ${location})`;
    db.run`DELETE FROM prediction_sources WHERE location = ${location}`;
    const id = db.value<number>`INSERT INTO prediction_sources
      VALUES (NULL, ${location}, ${readAs}, ${images}, ${JSON.stringify(warnings)}, ${content}, ${stamp}) RETURNING id`;
    db.run`INSERT OR REPLACE INTO predictions (item_id, value, source_id)
      SELECT item_id, value, ${id} FROM staged WHERE source = ${source} AND value IS NOT NULL ORDER BY item_id`;
    db.exec(
      'DELETE FROM prediction_sources WHERE NOT EXISTS (SELECT 1 FROM predictions WHERE source_id = id)',
    );
    raiseRevision(db);
  }

  private flush(): void {
    const insert = this.db.prepare(
      'INSERT INTO staged VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value IS NOT NULL',
    );
    this.db.transaction(() => this.waiting.splice(0).forEach((row) => insert.run(row)))();
  }
}

/** By item, of these or of all. */
export function predictionsOf(db: Database, ids?: number[]): Map<number, Prediction> {
  const wanted = ids ? sql`item_id IN ${ids}` : true;
  return new Map(db.pairs`SELECT item_id, value AS "value:json" FROM predictions WHERE ${wanted}`);
}
