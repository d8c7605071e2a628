// Labels as the record keeps them: canonical, packed, and compared by a hash.
import { hash } from 'node:crypto';
import { ascending } from 'd3-array';
import type { Shape } from '../domain/labels/coverings';
import { canonical, describeLabel, type Label, type LabelOf, type Summary } from '../domain/labels/label';
import type { Database } from './database';
import { packShapes, unpackShapes } from './shapes';

/** It names classes by id, so that a rename rewrites nothing. */
export type StoredLabel = LabelOf<number>;

type AnyLabel = LabelOf<string | number>;

const hashes = new WeakMap<AnyLabel, string>();

/** The same for labels that say the same. */
export function hashOf(label: AnyLabel): string {
  const known = hashes.get(label) ?? hash('sha256', JSON.stringify(canonical(label)), 'base64');
  hashes.set(label, known);
  return known;
}

export function isSameLabel<One extends AnyLabel>(
  one: One | null | undefined,
  other: One | null | undefined,
): boolean {
  return one && other ? one === other || hashOf(one) === hashOf(other) : !one && !other;
}

export function labelJson(label: AnyLabel | null | undefined): string | null {
  return label ? JSON.stringify(label) : null;
}

/** A label's summary, with the hash of its objects' shapes, which the table `shapes` has once for all that share them. */
export interface PackedLabel<Class extends string | number = string> extends Summary<Class> {
  shapes?: string;
  /** The shapes themselves, until they are saved. */
  bytes?: Buffer;
}

const HASH_LENGTH = 24;

/** Of a canonical label. One with no objects is packed as it is. */
export function packed<Class extends string | number>(label: LabelOf<Class>): PackedLabel<Class> {
  if (label.objects.length === 0) return label;
  const bytes = packShapes(label.objects);
  return {
    tags: label.tags,
    objects: label.objects.map(({ class: name, crowd }) =>
      crowd ? { class: name, crowd } : { class: name },
    ),
    shapes: hash('sha256', bytes, 'base64').slice(0, HASH_LENGTH),
    bytes,
  };
}

/** Equal for labels that say the same. */
export function packedJson({ tags, objects, shapes }: PackedLabel<string | number>): string {
  return JSON.stringify({ tags, objects, shapes });
}

export function isSamePacked<One extends PackedLabel<string | number>>(
  one: One | null | undefined,
  other: One | null | undefined,
): boolean {
  return one && other ? one === other || packedJson(one) === packedJson(other) : !one && !other;
}

export function packedWithClasses<From extends string | number, To extends string | number>(
  label: PackedLabel<From>,
  replace: (name: From) => To,
): PackedLabel<To> {
  return {
    ...label,
    tags: [...new Set(label.tags.map((tag) => replace(tag)))].sort(ascending),
    objects: label.objects.map((object) => ({ ...object, class: replace(object.class) })),
  };
}

/** Saves a label's shapes, and gives its JSON. */
export function labelWriter(
  db: Database,
): (label: PackedLabel<string | number> | null | undefined) => string | null {
  const insert = db.prepare('INSERT INTO shapes VALUES (?, ?) ON CONFLICT DO NOTHING');
  let last: string | undefined;
  return (label) => {
    if (label?.bytes && label.shapes !== last) insert.run((last = label.shapes), label.bytes);
    return label ? packedJson(label) : null;
  };
}

/** Gives a saved label its shapes. Labels that share a value still do. `keep` may leave a part of each shape out. */
export function labelReader(
  db: Database,
  keep = (shape: Shape) => shape,
): <Class extends string | number>(label: PackedLabel<Class>) => LabelOf<Class> {
  const select = db.prepare<[string], Buffer>('SELECT bytes FROM shapes WHERE hash = ?').pluck();
  const read = new Map<object, AnyLabel>();
  return <Class extends string | number>(label: PackedLabel<Class>) => {
    if (label.shapes === undefined) return label as LabelOf<Class>;
    if (!read.has(label)) {
      const objects = unpackShapes(select.get(label.shapes) as Buffer).map((shape, place) => {
        const { class: name, crowd } = label.objects[place];
        return crowd ? { class: name, ...keep(shape), crowd } : { class: name, ...keep(shape) };
      });
      read.set(label, { tags: label.tags, objects });
    }
    return read.get(label) as LabelOf<Class>;
  };
}

/** Of saved labels. Objects in just the same place are in the order of their classes, which a rename can change. */
export function saysTheSame(db: Database, one: PackedLabel | null, other: PackedLabel | null): boolean {
  if (isSamePacked(one, other)) return true;
  if (!one?.shapes || !other?.shapes || describeLabel(one) !== describeLabel(other)) return false;
  const read = labelReader(db);
  return isSameLabel(read(one), read(other));
}

/** Rows whose labels have their shapes. */
export function withShapes<Row extends { label: PackedLabel }>(
  db: Database,
  rows: Row[],
): (Omit<Row, 'label'> & { label: Label })[] {
  const read = labelReader(db);
  return rows.map((row) => Object.assign(row, { label: read(row.label) }));
}

/** Those that no statement or label has any more. */
export function dropUnusedShapes(db: Database): void {
  if (!db.value<number>`SELECT EXISTS (SELECT 1 FROM shapes)`) return;
  db.exec(`DELETE FROM shapes WHERE hash NOT IN (SELECT used FROM (
    SELECT value ->> 'shapes' AS used FROM statements UNION SELECT said ->> 'shapes' FROM statements
    UNION SELECT value ->> 'shapes' FROM undone_statements UNION SELECT said ->> 'shapes' FROM undone_statements
    UNION SELECT value ->> 'shapes' FROM labels
  ) WHERE used IS NOT NULL)`);
}
