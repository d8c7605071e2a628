import { z } from 'zod';
import { path } from './fields';

export const Decision = z.enum(['keep', 'exclude']);
export type Decision = z.infer<typeof Decision>;

/** What a batch must and must not have, whatever its strategy says, as item ids. */
export interface Constraints {
  /** In the order in which they were kept. */
  kept: number[];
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

/** Those that are in the batch, in their order at its head. */
export function fixedIds({ test, checks, kept }: Constraints): number[] {
  return [...test, ...checks, ...kept];
}

/** Files that name the images to keep, and those never to send. */
export const DecisionLists = z.object({ keep: path('list').optional(), exclude: path('list').optional() });
export type DecisionLists = z.infer<typeof DecisionLists>;

/** `edit` is null if the lists say nothing new. */
export const ListsDecided = z.object({ edit: z.string().nullable(), warnings: z.array(z.string()) });
export type ListsDecided = z.infer<typeof ListsDecided>;
