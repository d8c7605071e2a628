// How many boxes an image will get. docs/method.md says how it is estimated, and how well.
import { mean, range, sum } from 'd3-array';
import { chunksOf } from '../../../main/common/collections/chunks';
import type { Advance } from '../../../main/common/control/work';
import { asColumn, takeRows, valuesAt, type Matrix } from '../../../main/compute/matrix';
import { sampleOf, seeded } from '../../../main/compute/random';
import { REGIONS_AT_ONCE, REGIONS_PER_IMAGE, regionsIn, type Regions } from '../../../main/compute/regions';
import type { BoxEstimate } from '../../../main/domain/prices/box-count';
import { applyRidge, fitRidge, type Ridge } from '../../../main/learning/linear/ridge';
import type { NumberedBox } from '../../../main/selection/strategy';
import { patchesUnder } from './region-head';

const FOLDS = 5;
const STRENGTH = 200;
const MOST_IMAGES = 2000;

/** What is assumed before the labels say otherwise: a count, worth one image; and a relative variance and a power, worth two. */
const PRIOR = { boxes: 4, variance: 0.5, power: 0.8, weight: 2 };
/** No image is surely empty. This is a share of the usual signal. */
const LEAST_SIGNAL = 0.1;
/** A detector whose scores add up to less has found nothing. */
const BLANK_BELOW = 0.5;
/** How far the pool can differ from the labels, however many those are. */
const LEAST_BIAS = 0.12;
/** A few labels often miss the rare crowds, and then look more even than the pool is. This variance is shared out over them. */
const MISSED_CROWDS = { variance: 16, fewestImages: 11 };
/** The fitted power is in doubt too, which counts most for the images that seem emptiest, and so cheapest. */
const LEVERAGE = 1.5;
/** Selection by cost prefers the images whose count is underestimated, which no fold shows. */
const WINNERS_CURSE = 1.12;

export type BoxCount = Omit<BoxEstimate, 'ifSelected'>;

interface Observed {
  /** What a model that had not seen the image made of it. */
  signal: number;
  count: number;
}

/** By a head from a region's features to the square root of its boxes for each patch. */
export async function countsByRegions(
  { pool, labeled }: Record<'pool' | 'labeled', Regions>,
  boxes: NumberedBox[][],
  advance?: Advance,
): Promise<BoxCount[]> {
  const areas = new Map([pool, labeled].map((regions) => [regions, regions.areas()]));
  const areasOf = (regions: Regions, some: number[]): Float32Array =>
    valuesAt(areas.get(regions) ?? [], some);

  function fit(images: number[]): Promise<Ridge> {
    const rows = regionsIn(images);
    const own = areasOf(labeled, rows);
    const within = images.flatMap((image) => boxesByRegion(labeled.patchesOf(image), boxes[image]));
    const data = own.map((area, row) => Math.sqrt(within[row] / (area || 1)));
    return fitRidge(labeled.features(rows), asColumn(data), own, STRENGTH);
  }

  async function signalsOf(head: Ridge, regions: Regions, images: number[]): Promise<number[]> {
    const signals: number[] = [];
    for (const some of chunksOf(images, REGIONS_AT_ONCE / REGIONS_PER_IMAGE)) {
      const rows = regionsIn(some);
      const [{ data: roots }, own] = [await applyRidge(head, regions.features(rows)), areasOf(regions, rows)];
      const parts = roots.map((root, row) => Math.max(0, root) ** 2 * own[row]);
      for (let start = 0; start < parts.length; start += REGIONS_PER_IMAGE)
        signals.push(sum(parts.subarray(start, start + REGIONS_PER_IMAGE)));
      if (regions === pool) await advance?.(some.length);
    }
    return signals;
  }

  return estimates(
    pool.images,
    boxes.map(({ length }) => length),
    async (train, test) => signalsOf(await fit(train), test ? labeled : pool, test ?? range(pool.images)),
  );
}

function boxesByRegion(patches: Uint8Array, boxes: NumberedBox[]): number[] {
  const within = Array<number>(REGIONS_PER_IMAGE).fill(0);
  for (const box of boxes) {
    const under = patchesUnder(box, Math.sqrt(patches.length));
    for (const patch of under) within[patches[patch]] += 1 / under.length;
  }
  return within;
}

/** For features that have no regions. */
export function countsByFeatures(
  { pool, labeled }: Record<'pool' | 'labeled', Matrix>,
  counts: number[],
): Promise<BoxCount[]> {
  return estimates(pool.rows, counts, async (train, test) => {
    const roots = valuesAt(counts, train).map(Math.sqrt);
    const weights = roots.map(() => 1);
    const head = await fitRidge(takeRows(labeled, train), asColumn(roots), weights, STRENGTH);
    const { data } = await applyRidge(head, test ? takeRows(labeled, test) : pool);
    return Array.from(data, (root) => Math.max(0, root) ** 2);
  });
}

/** `signalsOf` learns from some of the labeled images, and judges others of them, or else the pool. */
async function estimates(
  poolSize: number,
  counts: number[],
  signalsOf: (train: number[], test?: number[]) => Promise<number[]>,
): Promise<BoxCount[]> {
  const images = sampleOf(counts.length, MOST_IMAGES, seeded(0, 'box counts'));
  if (images.length < 2 * FOLDS) return Array<BoxCount>(poolSize).fill(countLike(counts));

  const observed: Observed[] = [];
  for (const fold of range(FOLDS)) {
    const [test, train] = [true, false].map((isTest) =>
      images.filter((_, place) => (place % FOLDS === fold) === isTest),
    );
    observed.push(
      ...(await signalsOf(train, test)).map((signal, place) => ({ signal, count: counts[test[place]] })),
    );
  }
  return (await signalsOf(images)).map(calibrate(observed));
}

/** With no labels, an image of the `usual` signal has this many `boxes`, and the count goes with this `power` of it. */
type Prior = Record<'boxes' | 'usual' | 'power', number>;

/** For an image of which nothing is known but that it is like those with these counts. */
export function countLike(counts: number[], prior?: Prior): BoxCount {
  return calibrate(
    counts.map((count) => ({ signal: 1, count })),
    prior,
  )(1);
}

/** A detector's signal is the sum of its scores. Without labels to say otherwise, that is the count. */
export function calibrateDetector(observed: Observed[]): (signal: number) => BoxCount {
  // Apart, or a pool of mostly empty frames would drag down the count of the others.
  const [seen, blank] = [false, true].map((isBlank) =>
    observed.filter(({ signal }) => signal < BLANK_BELOW === isBlank),
  );
  const usual = mean(seen, ({ signal }) => signal) ?? PRIOR.boxes;
  const ofSeen = calibrate(seen, { boxes: usual, usual, power: 1 });
  const ofBlank = countLike(
    blank.map(({ count }) => count),
    { boxes: BLANK_BELOW, usual: 1, power: 0 },
  );
  return (signal) => (signal < BLANK_BELOW ? ofBlank : ofSeen(signal));
}

/** The count is taken to be a power of the signal, and to miss by a share of itself. */
function calibrate(
  observed: Observed[],
  { boxes, usual, power: likelyPower }: Prior = {
    ...PRIOR,
    usual: mean(observed, ({ signal }) => signal) || 1,
  },
): (signal: number) => BoxCount {
  const logOf = (signal: number): number => Math.log(signal / usual + LEAST_SIGNAL);
  const middle = mean(observed, ({ signal }) => logOf(signal)) ?? 0;
  const power = Math.max(
    0,
    (sum(observed, ({ signal, count }) => (logOf(signal) - middle) * Math.log(count + 0.5)) +
      PRIOR.weight * likelyPower) /
      (sum(observed, ({ signal }) => (logOf(signal) - middle) ** 2) + PRIOR.weight),
  );
  const shapeOf = (signal: number): number => Math.exp(power * logOf(signal));

  const levels = observed.map(({ signal, count }) => count / shapeOf(signal));
  const level = (sum(levels) + boxes) / (levels.length + 1);
  const variance =
    (sum(levels, (own) => (own / level - 1) ** 2) + PRIOR.weight * PRIOR.variance) /
    (levels.length + PRIOR.weight);
  const images = levels.length + 1;
  const levelError = Math.sqrt(
    variance / images + MISSED_CROWDS.variance / Math.max(images, MISSED_CROWDS.fewestImages) ** 2,
  );
  const usualShape = mean(observed, ({ signal }) => shapeOf(signal)) ?? shapeOf(usual);
  return (signal) => {
    const belowUsual = Math.max(0, Math.log(usualShape / shapeOf(signal)));
    return {
      expected: level * shapeOf(signal),
      spread: Math.sqrt(variance),
      bias: Math.hypot(LEAST_BIAS, levelError, levelError * LEVERAGE * belowUsual),
    };
  };
}

/**
 * A crowd adds little coverage for its boxes, so a selected image is like the median one, and not the mean.
 * As far as the labels were themselves selected, the estimate knows that already.
 */
export function withSelection(count: BoxCount, selectedShare: number): BoxEstimate {
  const median = 1 / Math.sqrt(1 + Math.min(1, count.spread ** 2));
  return { ...count, ifSelected: WINNERS_CURSE * count.expected * median ** (1 - selectedShare) };
}
