// What keeps a model from labeling a class away: conformal prediction for each class apart, after Ding et al. 2023.
// docs/method.md has the argument.
import { group, sort, sum } from 'd3-array';
import jStat from 'jstat';
import { labelsForPromise, mostLossOf, type ClassSample, type Miss } from '../../domain/results/audit';

/** How unlikely an audit's misses must be, for the labels before it to be distrusted. A false alarm only costs a few labels. */
const DISTRUST_BELOW = 0.2;
/** The part of a class's allowed loss that its chosen labels may spend. */
const CAUTION_WITH_CHOSEN = 0.6;

/**
 * The plausibility from which on a class keeps the model from labeling an image without it, by a fair sample of its
 * members. Infinity if the model misses few enough.
 */
export function thresholdOf({ size, misses }: ClassSample, maxLoss: number): number {
  // So many may lie below it, since one more member, which nobody has seen, may too.
  let spare = mostLossOf(size, maxLoss) * (size + 1) - 1 + 1e-9;
  const rising = sort(misses, ({ plausibility }) => plausibility);
  return rising.find(({ weight }) => (spare -= weight) < 0)?.plausibility ?? Infinity;
}

export function pooled(one: ClassSample, other: ClassSample): ClassSample {
  return { size: one.size + other.size, misses: [...one.misses, ...other.misses] };
}

/**
 * That of a class with few drawn labels, which needs its chosen ones too. A strategy takes a class's telling members and
 * leaves those that look like another class, so those are no fair sample. `pool` has its plausibility for a sample of the pool.
 */
export function thresholdBeforeAudit(
  { drawn, chosen }: Record<'drawn' | 'chosen', ClassSample>,
  maxLoss: number,
  pool: () => Float32Array,
): number {
  const [enough, all] = [labelsForPromise(maxLoss), pooled(drawn, chosen)];
  if (drawn.size >= enough) return Infinity;
  const [fair, ofAll] = [thresholdOf(drawn, maxLoss), thresholdOf(all, CAUTION_WITH_CHOSEN * maxLoss)];
  // The audit should bring as many drawn members again, or fewer where a strategy has taken the class out of the pool.
  const expected = drawn.size * (1 + Math.min(1, (drawn.size + 1) / (chosen.size + 1)));
  // With k times too few even then, the share of the pool that passes is raised to the power k.
  const shortfall = (enough + 1) / (expected + 1);
  if (ofAll === Infinity || shortfall <= 1 || all.size < enough) return Math.min(fair, ofAll);
  const rising = pool().sort();
  const passing = rising.filter((plausibility) => plausibility < ofAll).length / rising.length;
  return Math.min(fair, ofAll, rising.at(Math.floor(rising.length * passing ** shortfall)) ?? ofAll);
}

/** What is kept of a guess: the most plausible other classes, the first first. A pool's whole table would be too large. */
export type Rivals = Record<'classes' | 'plausibilities', ArrayLike<number>>;

/** A class that is not listed gets the last one's. */
function plausibilityAmong({ classes, plausibilities }: Rivals, label: number): number {
  let place = 0;
  while (place < classes.length - 1 && classes[place] !== label) place++;
  return plausibilities[place];
}

/** `rivals` are null if a class has held it back before the audit. */
export interface NumberedGuess {
  place: number;
  guess: number[];
  rivals: Rivals | null;
}

export type Threshold = [label: number, least: number];

/**
 * From the audit's answers, and each class's drawn labels where it has enough. A miss beyond the certified prefix loses
 * nothing. These thresholds only take images away, so the certificate holds.
 */
export function thresholdsAfterAudit(
  answers: (NumberedGuess & { truth: number[] })[],
  drawn: Map<number, ClassSample>,
  { prefix, maxLoss }: { prefix: number; maxLoss: number },
): Threshold[] {
  const byClass = group(
    answers.flatMap((answer) => answer.truth.map((label) => ({ ...answer, label }))),
    ({ label }) => label,
  );
  const inPrefix = ({ size, misses }: ClassSample): ClassSample => ({
    size,
    misses: misses.filter(({ place }) => place < prefix),
  });
  return [...new Set([...drawn.keys(), ...byClass.keys()])].flatMap((label): Threshold[] => {
    const own = byClass.get(label) ?? [];
    const misses = own.flatMap(({ place, guess, rivals }): Miss[] =>
      rivals && !guess.includes(label)
        ? [{ place, plausibility: plausibilityAmong(rivals, label), weight: 1 }]
        : [],
    );
    const [audited, before] = [inPrefix({ size: own.length, misses }), drawn.get(label)];
    let least = thresholdOf(audited, maxLoss);
    if (before && before.size >= labelsForPromise(maxLoss)) {
      const together = thresholdOf(pooled(inPrefix(before), audited), maxLoss);
      // An owner may have labeled only the clear cases.
      const lost = sum(audited.misses, ({ plausibility }) => Number(plausibility < together));
      const isAtOdds = lost > 0 && 1 - jStat.binomial.cdf(lost - 1, own.length, maxLoss) < DISTRUST_BELOW;
      least = isAtOdds ? Math.min(least, together) : together;
    }
    return least === Infinity ? [] : [[label, least]];
  });
}

export function holdsBack([label, least]: Threshold, { guess, rivals }: NumberedGuess): boolean {
  return rivals !== null && !guess.includes(label) && plausibilityAmong(rivals, label) >= least;
}
