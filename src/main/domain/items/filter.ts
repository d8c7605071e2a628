import type { FindingName } from './findings';

export type Scope =
  | 'pool'
  | 'batch'
  | 'selected'
  | 'ranked'
  | 'choosable'
  | 'kept'
  | 'excluded'
  | 'withheld'
  | 'labeled'
  | 'modelLabeled'
  | 'pending'
  | 'all';

/** An item passes if it meets every part that is given. */
export interface Filter {
  scope: Scope;
  /** With its subfolders. */
  folder?: string;
  /** Its label, or else its likeliest class. */
  class?: string;
  /** `none` is for those with no fault. */
  flag?: FindingName | 'none';
  rankUpTo?: number;
  /** The class that the user's own model gives it, and how unsure that is at least, from 0 to 1. */
  predicted?: string;
  leastDoubt?: number;
  /** Conditions on attributes. */
  where?: string[];
  /** A list made elsewhere, such as the images like another. */
  only?: { title: string; ids: number[] };
}
