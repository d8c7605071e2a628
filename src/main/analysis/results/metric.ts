import type { Outcome } from './accuracy';

/** How a model's labels are scored against people's. Each task of whole images supplies its own. */
export interface Metric {
  /** What its accuracy is called, and what that is a share of. */
  words: { name: string; unit: string };
  /** A sentence, if its name is not enough. */
  meaning?: string;
  /** How right a label is, from 0 to 1, by the classes that it should have and those that it has. */
  credit: (truth: string[], given: string[]) => number;
  /** A label can be partly right, which an audit's bound has to allow for. */
  hasPartCredit: boolean;
  /** The outcomes that a class is scored by: of the images that have it, and of those that it is given to. */
  ofClass<Own extends Outcome>(members: Own[], named: Own[]): Own[];
}
