import { z } from 'zod';
import { Column, Id } from '../values/fields';

/** An image, or a named row of features. */
export const Item = z.object({
  id: Id,
  /** That of the pool or of a label source, which `path` is relative to. */
  folder: z.string(),
  path: z.string(),
  hash: z.string(),
  width: z.int(),
  height: z.int(),
});

export const NamedItem = Item.extend({
  /** What reports call it: its path, or where the pool has several folders, its whole path. */
  name: z.string(),
});

/** Every item that the window can show, folder by folder. */
export const Catalogue = z.object({
  /** Int32 */
  ids: Column,
  /** In the same order, each with how many of `ids` lie directly in it. */
  folders: z.array(z.object({ path: z.string(), items: z.int() })),
});

/** The items that are more than plain members of the pool. */
export const Marks = z.object({
  /** People's, in words. */
  labels: z.array(z.tuple([Id, z.string()])),
  /** The classes of each of those, unless it is just one tag, which its words name. */
  classes: z.array(z.tuple([Id, z.array(z.string())])),
  modelLabels: z.array(z.tuple([Id, z.string()])),
  pending: z.array(Id),
  /** Identical to a labeled or pending file. */
  copies: z.array(Id),
  kept: z.array(Id),
  excluded: z.array(Id),
  /** Those that are excluded, and labeled or pending too. */
  excludedSettled: z.array(Id),
  /** What `undo` would take back. */
  lastEdit: z.string().nullable(),
});

/** A file, or an entry of a table, that could not be used. */
export const Skipped = z.object({ path: z.string(), reason: z.string() });

/** How a file's new bytes relate to its old ones. A mirror image counts as turned. */
export type PictureEdit = 'resaved' | 'turned' | 'replaced';

/** Its values were stretched to show them, or its picture looks flat although they differ. */
export type Remark = 'stretched' | 'flat';

/** What a camera wrote in a file. `taken` is its clock's time in milliseconds, as if that were UTC. */
export interface Capture {
  taken?: number;
  /** How far that clock was ahead of UTC, in milliseconds. */
  utcOffset?: number;
  /** Only of a clip whose time is not known to be local. */
  clock?: 'utc' | 'unknown';
  camera?: string;
  latitude?: number;
  longitude?: number;
}

/** Of a TIFF that is more than one plain picture. `leftOut` says what it holds that no page shows. */
export interface PageOutline {
  pages: number;
  leftOut?: string;
}

export type NamedItem = z.infer<typeof NamedItem>;
export type Item = z.infer<typeof Item>;
export type Catalogue = z.infer<typeof Catalogue>;
export type Marks = z.infer<typeof Marks>;
export type Skipped = z.infer<typeof Skipped>;
