import { sort } from 'd3-array';
import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { Skipped } from '../items/item';
import { Column } from '../values/fields';
import type { Message } from '../values/message';
import { writeTime } from '../values/time';

/* What is known of the items besides their pictures: from EXIF, from their folders, and from the user's tables. */

/** A column over all items, as it travels. */
export const PackedAttribute = z.object({
  name: z.string(),
  kind: z.enum(['text', 'number', 'time']),
  /** The different values of a text. */
  texts: z.array(z.string()),
  data: Column,
});
export type PackedAttribute = z.infer<typeof PackedAttribute>;

export interface Attribute extends Omit<PackedAttribute, 'data'> {
  /** By item id: a number, a time in milliseconds, or a place among `texts`. NaN for none, as beyond its end. */
  data: Float64Array;
}

export async function unpackAttribute({ data, ...rest }: PackedAttribute): Promise<Attribute> {
  return { ...rest, data: new Float64Array(await data.arrayBuffer()) };
}

export const MetadataTable = z.object({
  location: z.string(),
  /** The columns that name the files, and those that became attributes. */
  joinedBy: z.array(z.string()),
  columns: z.array(z.string()),
  /** How many images it says something of. */
  images: z.int(),
  /** The first of the rows that could not be joined, and why. */
  unused: z.array(Skipped),
  unusedCount: z.int(),
  /** The pool's images that it has no row for. */
  without: z.object({ count: z.int(), first: z.string().nullable() }),
  /** What its cells leave open, and what of it is not used. */
  warnings: z.array(z.string()).optional(),
});
export type MetadataTable = z.infer<typeof MetadataTable>;

/** The attributes that say where an item's file is, besides the levels of its folders. */
export const PLACES = { source: 'Source', clip: 'Clip' };

export function folderLevel(level: number): string {
  return `Folder${level}`;
}

export function isPlace({ name }: Attribute): boolean {
  return Object.values(PLACES).includes(name) || /^Folder\d+$/.test(name);
}

export const BURST = 'Burst';

export function isBurst({ name }: Attribute): boolean {
  return plainName(name) === plainName(BURST);
}

export const NO_VALUE = '(none)';

export function valueFor({ data }: Attribute, id: number): number {
  return id < data.length ? data[id] : NaN;
}

export function describeValue({ kind, texts }: Attribute, value: number): string {
  if (Number.isNaN(value)) return NO_VALUE;
  if (kind === 'time') return writeTime(value, 'second').replace(' 00:00:00', '');
  return kind === 'text' ? texts[value] : String(value);
}

/**
 * For caps and held-out groups. The times of one day are a group, and so are the items that have no value. But an item
 * that is in no burst is alone.
 */
export function groupOf(attribute: Attribute, id: number): string {
  const value = valueFor(attribute, id);
  if (Number.isNaN(value) && attribute.name.toLowerCase() === BURST.toLowerCase()) return `item ${id}`;
  return attribute.kind === 'time' && !Number.isNaN(value)
    ? writeTime(value, 'day')
    : describeValue(attribute, value);
}

/** Case, spaces and signs are free in a column's name. */
export function plainName(name: string): string {
  return (
    name
      .normalize('NFC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') || name
  );
}

export function findAttribute(attributes: Attribute[], name: string): Attribute | { problem: Message } {
  const names = attributes.map((attribute) => attribute.name);
  const found = attributes.find((attribute) => plainName(attribute.name) === plainName(name));
  if (found) return found;
  const lack = `There is no column "${name}".`;
  if (names.length > 0) return { problem: `${lack} ${nearestTo(name, names)}` };
  const text = `${lack} These images have no folders or EXIF. Join a table to them.`;
  return { problem: { text, remedy: 'addMetadata' } };
}

const NEAREST = 3;

export function nearestTo(wanted: string, names: string[]): string {
  const nearest = sort(names, (name) => distance(wanted.toLowerCase(), name.toLowerCase()))
    .slice(0, NEAREST)
    .map((name) => `"${name}"`);
  return `The nearest ${nearest.length > 1 ? 'are' : 'is'} ${nearest.join(', ')}.`;
}
