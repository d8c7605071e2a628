import { UserError } from '../common/messages/errors';
import type { Skipped } from '../domain/items/item';
import type { ReadingChoices } from '../domain/labels/reading';
import type { LabelSource } from '../domain/labels/record';
import type { Database } from './database';
import type { Source } from './sources';
import { sql } from './sql';

/** So that the status stays small, whatever a table holds. */
export const UNUSED_KEPT = 200;

/** A folder or a table. */
export interface LabelFile {
  id: number;
  kind: 'folder' | 'table';
  location: string;
  /** Fingerprints: of a table's rows, and of the pool that they were last matched in. */
  content: string | null;
  matchedIn: string | null;
  /** `settings` is the way from `location` to the YAML that was given for it. */
  choices: ReadingChoices & { settings?: string };
}

export function labelFiles(db: Database): LabelFile[] {
  return db.rows`SELECT id, kind, location, content, matched_in AS matchedIn, choices AS "choices:json"
    FROM label_sources WHERE removed_by IS NULL AND kind IN ('folder', 'table') ORDER BY id`;
}

export function requireLabelFile(db: Database, id: number): LabelFile {
  const file = labelFiles(db).find((candidate) => candidate.id === id);
  if (!file)
    throw new UserError({
      text: `There is no folder or table of labels with the number ${id}.`,
      remedy: 'listSources',
    });
  return file;
}

/** With those that have no file, while they give a label. */
export function labelSources(db: Database): LabelSource[] {
  return db.rows`SELECT id, kind, location, unused AS "unused:json", unused_count AS unusedCount,
      coalesce(labels, 0) AS labels
    FROM label_sources LEFT JOIN (
      SELECT label_source_id AS id, count(*) AS labels FROM labels WHERE stands OR authority <> 'model' GROUP BY 1
    ) USING (id)
    WHERE removed_by IS NULL AND (kind IN ('folder', 'table') OR labels > 0) ORDER BY id`;
}

/** The one source of all labels made by hand, of all answers, or of all that models gave. */
export function builtInLabelSource(db: Database, kind: 'window' | 'received' | 'model'): number {
  return (
    db.value<number | undefined>`SELECT id FROM label_sources WHERE kind = ${kind}` ??
    db.value<number>`INSERT INTO label_sources (kind, location) VALUES (${kind}, ${kind}) RETURNING id`
  );
}

export interface LabelFileState extends Omit<LabelFile, 'id'> {
  /** None for one that is new. */
  id: number | undefined;
  /** Where its images are, if they are not the pool's. */
  source: number | null;
  unused: Skipped[];
  unusedCount: number;
}

export function saveLabelFile(db: Database, state: LabelFileState): number {
  const { id, kind, location, source, content, matchedIn, choices, unused, unusedCount } = state;
  const columns = sql`kind, location, source_id, content, matched_in, choices, unused, unused_count`;
  const values = sql`${kind}, ${location}, ${source}, ${content}, ${matchedIn}, ${JSON.stringify(choices)},
    ${JSON.stringify(unused.slice(0, UNUSED_KEPT))}, ${unusedCount}`;
  return db.value`INSERT INTO label_sources (id, ${columns}) VALUES (${id}, ${values})
    ON CONFLICT DO UPDATE SET (${columns}) = (${values}) RETURNING id`;
}

export function moveLabelFile(db: Database, id: number, location: string, source: Source | undefined): void {
  db.run`UPDATE label_sources SET location = ${location}, source_id = ${source?.id} WHERE id = ${id}`;
}

export function removeLabelFile(db: Database, id: number, act: number): void {
  db.run`UPDATE label_sources SET removed_by = ${act} WHERE id = ${id}`;
}

/** By a table's name for an image, the item that it first matched. */
export function bindingsOf(db: Database, labelSource: number): Map<string, number> {
  return new Map(db.pairs`SELECT name, item_id FROM bindings WHERE label_source_id = ${labelSource}`);
}

export function saveBindings(db: Database, labelSource: number, bindings: Map<string, number>): void {
  const insert = db.prepare('INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)');
  for (const [name, itemId] of bindings) insert.run(labelSource, name, itemId);
}
