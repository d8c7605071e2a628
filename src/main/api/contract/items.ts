import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Column, Id, InProject } from './fields';
import { job } from './jobs';

export const Image = z.object({
  id: Id,
  /** That of the pool or of a label source, which `path` is relative to. */
  folder: z.string(),
  path: z.string(),
  hash: z.string(),
  width: z.int(),
  height: z.int(),
});

/** Every item that the window can show, folder by folder. */
const Catalogue = z.object({
  /** Int32 */
  ids: Column,
  /** In the same order, each with how many of `ids` lie directly in it. */
  folders: z.array(z.object({ path: z.string(), items: z.int() })),
});

/** The items that are more than plain members of the pool. */
const Marks = z.object({
  labels: z.array(z.tuple([Id, z.string()])),
  pending: z.array(Id),
  /** Identical to a labeled or pending file. */
  copies: z.array(Id),
  kept: z.array(Id),
  excluded: z.array(Id),
  /** What `undo` would take back. */
  lastEdit: z.string().nullable(),
});

const OnItems = InProject.extend({ ids: z.array(Id) });
const Decision = z.enum(['keep', 'exclude']);

export const items = {
  catalogue: oc.input(InProject).output(Catalogue),
  marks: oc.input(InProject).output(Marks),
  images: oc.input(OnItems).output(z.array(Image)),

  /** Null takes a decision away. The draft refills. */
  decide: job(z.void()).input(OnItems.extend({ decision: Decision.nullable() })),
  /** Null takes away a label that was made this way, and leaves those of other sources. */
  label: job(z.void()).input(
    OnItems.extend({ class: z.string().trim().min(1, { error: 'A class needs a name.' }).nullable() }),
  ),
  undo: job(z.void()).input(InProject),
  /** The head of the pool in the order that covers it soonest, for labeling in the window. */
  labelingOrder: job(z.array(Id)).input(InProject),
};

export type Catalogue = z.infer<typeof Catalogue>;
export type Decision = z.infer<typeof Decision>;
export type Image = z.infer<typeof Image>;
export type Marks = z.infer<typeof Marks>;
