// What keeps a model from labeling a class away: conformal prediction for each class apart, after Ding et al. 2023.
// docs/method.md has the argument.
import { groups, sort, sum } from 'd3-array';
import { labelsForPromise, mostLossOf } from '../../domain/audit';

/** An image that people have labeled, as a model sees it that has not learned from it. */
export interface Member {
  /** Of its own class. Infinity if the model could not lose it, such as by guessing right. */
  plausibility: number;
  /** The labels of one burst and class share a weight of 1 (Lee, Barber, Willett 2023). */
  weight: number;
}

export function countOf(members: Member[]): number {
  return Math.round(sum(members, ({ weight }) => weight));
}

/**
 * The plausibility from which on a class keeps the model from labeling an image as another, by a fair sample of its
 * members. Infinity if the model misses few enough.
 */
export function thresholdOf(members: Member[], maxLoss: number): number {
  const size = countOf(members);
  // So many may lie below it, since one more member, which nobody has seen, may too.
  let spare = mostLossOf(size, maxLoss) * (size + 1) - 1 + 1e-9;
  const rising = sort(members, ({ plausibility }) => plausibility);
  return rising.find(({ weight }) => (spare -= weight) < 0)?.plausibility ?? Infinity;
}

/**
 * The same before an audit. A strategy takes a class's telling members and leaves those that look like another class,
 * so the chosen are no fair sample. `pool` has the class's plausibility for a sample of the pool.
 */
export function thresholdOfLabels(
  { drawn, chosen }: Record<'drawn' | 'chosen', Member[]>,
  maxLoss: number,
  pool: () => Float32Array,
): number {
  const [enough, all] = [labelsForPromise(maxLoss), [...drawn, ...chosen]];
  const [fair, ofAll] = [thresholdOf(drawn, maxLoss), thresholdOf(all, maxLoss)];
  if (countOf(drawn) >= enough) return fair;
  // The audit should bring as many drawn members again. With k times too few even then, the share of the pool that
  // passes is raised to the power k.
  const shortfall = (enough + 1) / (2 * countOf(drawn) + 1);
  if (ofAll === Infinity || shortfall <= 1 || countOf(all) < enough) return Math.min(fair, ofAll);
  const rising = pool().sort();
  const passing = rising.filter((plausibility) => plausibility < ofAll).length / rising.length;
  return Math.min(fair, ofAll, rising.at(Math.floor(rising.length * passing ** shortfall)) ?? ofAll);
}

/** What is kept of a guess: the most plausible other classes, the first first. A pool's whole table would be too large. */
export type Rivals = Record<'classes' | 'plausibilities', ArrayLike<number>>;

/** A class that is not listed gets the last one's. */
export function plausibilityAmong({ classes, plausibilities }: Rivals, label: number): number {
  let place = 0;
  while (place < classes.length - 1 && classes[place] !== label) place++;
  return plausibilities[place];
}

/** `rivals` are null if a class has held it back before the audit. */
export interface FrozenVerdict {
  guess: number;
  rivals: Rivals | null;
}

export type Threshold = [label: number, least: number];

/** An audit's answers are a fair sample of each class. These thresholds only take images away, so the certificate holds. */
export function thresholdsOfAudit(
  answers: (FrozenVerdict & { label: number })[],
  maxLoss: number,
): Threshold[] {
  return groups(answers, ({ label }) => label).flatMap(([label, own]): Threshold[] => {
    const members = own.map(({ guess, rivals }) => ({
      plausibility: rivals && guess !== label ? plausibilityAmong(rivals, label) : Infinity,
      weight: 1,
    }));
    const least = thresholdOf(members, maxLoss);
    return least === Infinity ? [] : [[label, least]];
  });
}

export function holdsBack([label, least]: Threshold, { guess, rivals }: FrozenVerdict): boolean {
  return rivals !== null && guess !== label && plausibilityAmong(rivals, label) >= least;
}
