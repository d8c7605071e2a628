// Model labels with a bounded error, after Candès, Ilyas and Zrnic 2025. docs/method.md has the argument.
import { bisectRight, cumsum, greatest, mean, range, sum } from 'd3-array';
import jStat from 'jstat';

/** The items of an audit's population are in the order of a model's sureness, the surest first. */
export interface AuditTerms {
  population: number;
  /** The model may label only so many, which come first. */
  open: number;
  /** How many of them it may label wrongly, and the chance that it may have of passing that. */
  allowance: number;
  risk: number;
  /** A label can be wrong in part, and then counts as that part of a mistake. */
  hasPartCredit: boolean;
}

export interface Certificate {
  /** How far down the order the model may label. */
  prefix: number;
  /** At most this many of those labels are wrong. */
  mostWrong: number;
}

/** With fewer, one slip of an annotator would cost most of the saving. */
const FEWEST_TOLERATED = 3;
const MOST_TOLERATED = 500;
const TOLERANCE_GROWTH = 1.15;
/** Any model at all could spend the allowance on a few guesses. The bound on parts of mistakes is the looser. */
const WORST_SHARE_WRONG = { whole: 1 / 2, inPart: 2 / 3 };
const FORECAST_STEPS = 200;
const NOTHING: Certificate = { prefix: 0, mostWrong: 0 };

/** How many of so many items may be wrong. The last digit of a share such as 0.07 must not cost one. */
export function allowanceOf(maxError: number, items: number): number {
  return Math.floor(maxError * items + 1e-9);
}

/** `mistakes` are the open places at which a uniform audit of `size` found the model wrong, the first first, and how wrong. */
export function certify(
  terms: AuditTerms,
  size: number,
  mistakes: { place: number; loss: number }[],
): Certificate {
  const { population, open } = terms;
  const losses = cumsum(mistakes, ({ loss }) => loss);
  const tolerated = firstWhere(Math.ceil(losses.at(-1) ?? 0) + 1, (found) => !isSafe(terms, size, found)) - 1;
  if (tolerated < 0) return NOTHING;
  const prefix = mistakes.at(bisectRight(losses, tolerated))?.place ?? open;
  const mostWrong = mostWrongWith(terms, size, tolerated);
  return isWorthHaving(terms, mostWrong, prefix * (1 - size / population)) ? { prefix, mostWrong } : NOTHING;
}

/** The size that should leave people the least to label, given each open item's chance of being right. */
export function bestAuditSize(terms: AuditTerms, confidences: Float32Array): number {
  const { population } = terms;
  const sizes: number[] = [];
  for (
    let tolerated = FEWEST_TOLERATED;
    tolerated <= MOST_TOLERATED;
    tolerated = Math.ceil(tolerated * TOLERANCE_GROWTH)
  ) {
    const size = firstWhere(population, (tried) => isSafe(terms, tried, tolerated));
    if (sizes.length > 0 && size > population / 2) break;
    sizes.push(size);
  }
  const mistakes = expectedMistakes(confidences);
  return greatest(sizes, (size) => savingWith(terms, size, mistakes)) ?? population;
}

/** How many labels the model should give after an audit of this size. */
export function expectedSaving(terms: AuditTerms, size: number, confidences: Float32Array): number {
  return Math.round(savingWith(terms, size, expectedMistakes(confidences)));
}

/** Down to each of some evenly spaced places of the order. */
function expectedMistakes(confidences: Float32Array): number[] {
  const running = cumsum(confidences, (confidence) => 1 - confidence);
  return range(FORECAST_STEPS).map(
    (step) => running[Math.floor(((step + 0.5) / FORECAST_STEPS) * running.length)],
  );
}

function savingWith(terms: AuditTerms, size: number, mistakes: number[]): number {
  const { population, open } = terms;
  const fatal = firstWhere(size + 1, (found) => !isSafe(terms, size, found));
  if (fatal === 0 || open === 0) return 0;
  // The audit meets mistakes as a Poisson process, so the wait for the fatal one has a gamma distribution.
  const reached =
    mean(mistakes, (before) => 1 - jStat.gamma.cdf((before * size) / population, fatal, 1)) ?? 0;
  const saving = reached * open * (1 - size / population);
  const found = Math.min(fatal - 1, Math.ceil(((mistakes.at(-1) ?? 0) * size) / population));
  // A lot can be far smaller than its allowance, which would then make it look worthless.
  const mostWrong = terms.hasPartCredit ? mostWrongWith(terms, size, found) : terms.allowance;
  return isWorthHaving(terms, mostWrong, saving) ? saving : 0;
}

/** The smallest allowance that bears so many mistakes in the audit. */
function mostWrongWith(terms: AuditTerms, size: number, tolerated: number): number {
  return firstWhere(terms.allowance, (fewer) => isSafe({ ...terms, allowance: fewer }, size, tolerated));
}

/**
 * Whether the model may go on until the audit has found more than `tolerated` mistakes. The promise then breaks only
 * if the audit has drawn no more than that among the model's first `allowance + tolerated + 1`.
 */
function isSafe(terms: AuditTerms, size: number, tolerated: number): boolean {
  const { population, allowance, risk, hasPartCredit } = terms;
  if (population - size <= allowance) return true;
  if (tolerated >= size) return false;
  if (!hasPartCredit)
    return jStat.hypgeom.cdf(tolerated, population, allowance + tolerated + 1, size) <= risk;
  // Whole mistakes vary the most, so their expected shortfall from `tolerated + 1` bounds that chance for parts too.
  const atMost = (found: number): number => jStat.hypgeom.cdf(found, population, allowance + tolerated, size);
  return sum(range(tolerated + 1), atMost) <= risk;
}

function isWorthHaving({ hasPartCredit }: AuditTerms, mostWrong: number, labels: number): boolean {
  return mostWrong <= WORST_SHARE_WRONG[hasPartCredit ? 'inPart' : 'whole'] * labels;
}

/** The first whole number below `end` from which on a condition holds, or else `end`. */
function firstWhere(end: number, holds: (value: number) => boolean): number {
  let [low, high] = [0, end];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
