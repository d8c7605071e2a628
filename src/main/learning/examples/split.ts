import { shuffled, type Random } from '../../compute/random';
import { strataOf, type Targets } from './examples';

export interface Split {
  train: number[];
  validation: number[];
}

/**
 * Halves every class, and thins the classes alike when a side would pass about `mostPerSide` rows.
 * A class of one goes to the training side.
 */
export function splitByClass(targets: Targets, mostPerSide: number, random: Random): Split {
  const share = Math.min(1, (2 * mostPerSide) / targets.length);
  const split: Split = { train: [], validation: [] };
  for (const rows of strataOf(targets)) {
    const kept = shuffled(rows, random).slice(0, Math.max(2, Math.round(rows.length * share)));
    const half = Math.ceil(kept.length / 2);
    split.train.push(...kept.slice(0, half));
    split.validation.push(...kept.slice(half));
  }
  return split;
}

/** All rows if they are at most about `most`, and otherwise the classes thinned alike. */
export function thinByClass(targets: Targets, most: number, random: Random): number[] {
  const { train, validation } = splitByClass(targets, most / 2, random);
  return [...train, ...validation];
}
