// Which part each label plays in a repeat.
import { range } from 'd3-array';
import { integerBelow, shuffled, type Random } from '../../compute/random';
import { strataOf, type Targets } from '../../learning/examples/examples';

export interface Partition {
  /** The labels that strategies see. */
  known: number[];
  /** The pool that they pick from, in no order. A row may come several times, as copies. */
  hidden: number[];
  test: number[];
}

/** Of the pool: the share that repeats another image, and how many repeats a repeated image has. */
export interface Copying {
  share: number;
  perOriginal: number;
}

/** Strategies differ most while labels are few. But with fewer than this, they would not use them at all. */
const KNOWN = { share: 0.05, fewest: 24 };
const TEST_SHARE = 0.35;
/** Strategies learn from damaged copies of the known labels, which a network makes slowly. So only some are ever known. */
const KNOWABLE_SHARE = 0.3;
const FEWEST_KNOWN = 2;

/** For each class, the rows that may be among the known. */
export function knowableRows(targets: Targets, random: Random): number[][] {
  return strataOf(targets).map((rows) =>
    shuffled(rows, random).slice(0, Math.max(FEWEST_KNOWN, Math.round(KNOWABLE_SHARE * rows.length))),
  );
}

export function partition(targets: Targets, knowable: number[][], random: Random): Partition {
  const parts: Partition = { known: [], hidden: [], test: [] };
  const share = Math.max(KNOWN.share, KNOWN.fewest / targets.length);
  strataOf(targets).forEach((rows, k) => {
    const known = new Set(
      shuffled(knowable[k], random).slice(0, Math.max(FEWEST_KNOWN, Math.round(share * rows.length))),
    );
    const others = shuffled(
      rows.filter((row) => !known.has(row)),
      random,
    );
    parts.known.push(...known);
    parts.test.push(...others.splice(0, Math.round(TEST_SHARE * rows.length)));
    parts.hidden.push(...others);
  });
  // In class order, a row's place would tell its label.
  return { ...parts, hidden: shuffled(parts.hidden, random) };
}

/** From the parts of bursts to those of their rows. */
export function withAllRows(
  { known, hidden, test }: Partition,
  bursts: number[][],
  random: Random,
): Partition {
  const rowsOf = (some: number[]): number[] => some.flatMap((burst) => bursts[burst]);
  const rows = rowsOf(hidden);
  return {
    known: rowsOf(known),
    // Or a burst's rows would tell of each other by their places.
    hidden: rows.length > hidden.length ? shuffled(rows, random) : rows,
    test: rowsOf(test),
  };
}

/** Puts copies of a few of the rows in the place of others. */
export function withCopies(hidden: number[], { share, perOriginal }: Copying, random: Random): number[] {
  const copies = Math.min(hidden.length - 1, Math.round(share * hidden.length));
  const left = hidden.slice(copies);
  const originals = Math.min(left.length, Math.ceil(copies / perOriginal));
  return shuffled([...left, ...range(copies).map(() => left[integerBelow(originals, random)])], random);
}
