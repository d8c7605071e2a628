import { z } from 'zod';
import { Id, path } from '../values/fields';

export const Decision = z.enum(['keep', 'exclude']);
export type Decision = z.infer<typeof Decision>;

/** What a batch must and must not have, whatever its strategy says, as item ids. */
export interface Constraints {
  /** In the order in which they were kept. */
  kept: number[];
  /** Those that are kept too, but may not be sent. */
  keptHome?: number[];
  /** Identical files are excluded together. */
  excluded: number[];
  /** These two are drawn by lot. */
  test: number[];
  checks: number[];
  /** The groups that the test sample is from, by the attribute of the settings. */
  heldOut?: string[];
}

/** The part that the owner decides. */
export type Decisions = Pick<Constraints, 'kept' | 'excluded'>;

/** The owner's decisions, as a draft with these constraints can heed them. */
export function heededBy({ keptHome = [] }: Constraints, { kept, excluded }: Decisions): Decisions {
  const home = new Set(keptHome);
  return { kept: kept.filter((id) => !home.has(id)), excluded };
}

/** Those that are in the batch, in their order at its start. */
export function fixedIds({ test, checks, kept }: Constraints): number[] {
  return [...test, ...checks, ...kept];
}

/** Files that name the images to keep, and those never to send. */
export const DecisionLists = z.object({
  keep: path('list').optional(),
  exclude: path('list').optional(),
  /** Also exclude the rest of each excluded image's burst. */
  withBursts: z.boolean().optional(),
});
export type DecisionLists = z.infer<typeof DecisionLists>;

/** `restOfBursts` are the images that show the same as those just excluded, and can still be sent. */
export const Decided = z.object({ restOfBursts: z.array(Id) });
export type Decided = z.infer<typeof Decided>;

/** `edit` is null if the lists say nothing new. */
export const ListsDecided = z.object({
  edit: z.string().nullable(),
  /** By name, those that `withBursts` would exclude too. */
  restOfBursts: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type ListsDecided = z.infer<typeof ListsDecided>;
