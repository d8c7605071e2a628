import { z } from 'zod';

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
}

/** The part that the owner decides. */
export type Decisions = Pick<Constraints, 'kept' | 'excluded'>;

/** Those that are in the batch, in their order at its head. */
export function fixedIds({ test, checks, kept }: Constraints): number[] {
  return [...test, ...checks, ...kept];
}
