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
  const kept = strataOf(targets).map((rows) =>
    shuffled(rows, random).slice(0, Math.max(2, Math.round(rows.length * share))),
  );
  return {
    train: kept.flatMap((rows) => rows.slice(0, Math.ceil(rows.length / 2))),
    validation: kept.flatMap((rows) => rows.slice(Math.ceil(rows.length / 2))),
  };
}

/** All rows if they are at most about `most`, and otherwise the classes thinned alike. */
export function thinByClass(targets: Targets, most: number, random: Random): number[] {
  const { train, validation } = splitByClass(targets, most / 2, random);
  return [...train, ...validation];
}
