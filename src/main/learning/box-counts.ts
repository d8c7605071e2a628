// How many boxes an image will get. docs/method.md says how it is estimated, and how well.
import { mean, range, sum } from 'd3-array';
import { chunksOf } from '../common/chunks';
import type { Advance } from '../common/work';
import { takeRows, valuesAt, type Matrix } from '../compute/matrix';
import { sampleOf, seeded } from '../compute/random';
import { REGIONS_PER_IMAGE, type Regions } from '../compute/regions';
import type { BoxEstimate } from '../domain/box-count';
import { patchesUnder, type NumberedBox } from './region-head';
import { applyRidge, fitRidge, type Ridge } from './ridge';

const FOLDS = 5;
const STRENGTH = 200;
const MOST_IMAGES = 2000;
const REGIONS_AT_ONCE = 4096;

/** What is assumed before the labels say otherwise, and how many images that assumption is worth. */
const PRIOR = { images: 2, boxes: 4, dispersion: 0.5, trust: 0.75, trustImages: 20 };
/** Selection prefers the images whose count it has underestimated, which no fold shows. */
export const SELECTED = { surplus: 1.0, bias: 0.05 };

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
): Promise<BoxEstimate[]> {
  const regionsIn = (images: number[]): number[] =>
    images.flatMap((image) => range(image * REGIONS_PER_IMAGE, (image + 1) * REGIONS_PER_IMAGE));
  const areas = new Map([pool, labeled].map((regions) => [regions, regions.areas()]));
  const areasOf = (regions: Regions, some: number[]): Float32Array =>
    valuesAt(areas.get(regions) ?? [], some);

  function fit(images: number[]): Promise<Ridge> {
    const rows = regionsIn(images);
    const own = areasOf(labeled, rows);
    const within = images.flatMap((image) => boxesByRegion(labeled.patchesOf(image), boxes[image]));
    const data = own.map((area, row) => Math.sqrt(within[row] / (area || 1)));
    return fitRidge(labeled.features(rows), { rows: rows.length, columns: 1, data }, own, STRENGTH);
  }

  async function signalsOf(head: Ridge, regions: Regions, images: number[]): Promise<number[]> {
    const signals: number[] = [];
    for (const some of chunksOf(images, REGIONS_AT_ONCE / REGIONS_PER_IMAGE)) {
      const rows = regionsIn(some);
      const [{ data: roots }, own] = [await applyRidge(head, regions.features(rows)), areasOf(regions, rows)];
      const parts = roots.map((root, row) => Math.max(0, root) ** 2 * own[row]);
      signals.push(
        ...some.map((_, place) =>
          sum(parts.subarray(place * REGIONS_PER_IMAGE, (place + 1) * REGIONS_PER_IMAGE)),
        ),
      );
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
): Promise<BoxEstimate[]> {
  return estimates(pool.rows, counts, async (train, test) => {
    const roots = {
      rows: train.length,
      columns: 1,
      data: Float32Array.from(train, (row) => Math.sqrt(counts[row])),
    };
    const head = await fitRidge(
      takeRows(labeled, train),
      roots,
      new Float32Array(train.length).fill(1),
      STRENGTH,
    );
    return Array.from(
      (await applyRidge(head, test ? takeRows(labeled, test) : pool)).data,
      (root) => Math.max(0, root) ** 2,
    );
  });
}

/** `signalsOf` learns from some of the labeled images, and judges others of them, or else the pool. */
async function estimates(
  poolSize: number,
  counts: number[],
  signalsOf: (train: number[], test?: number[]) => Promise<number[]>,
): Promise<BoxEstimate[]> {
  const images = sampleOf(counts.length, MOST_IMAGES, seeded(0, 'box counts'));
  if (images.length < 2 * FOLDS) return Array<BoxEstimate>(poolSize).fill(countLike(counts));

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

/** For an image of which nothing is known but that it is like those with these counts. */
export function countLike(counts: number[]): BoxEstimate {
  return calibrate(counts.map((count) => ({ signal: 1, count })))(1);
}

/** A detector's signal is the sum of its scores. Without labels to say otherwise, that is the count. */
export function calibrateDetector(observed: Observed[]): (signal: number) => BoxEstimate {
  return calibrate(observed, PRIOR.boxes);
}

/** The estimate lies between the mean count and what the signal says, as far as the signal has earned trust. */
function calibrate(
  observed: Observed[],
  priorSignal = mean(observed, ({ signal }) => signal) || 1,
): (signal: number) => BoxEstimate {
  const size = observed.length + PRIOR.images;
  const usual = (sum(observed, ({ count }) => count) + PRIOR.images * PRIOR.boxes) / size;
  const scale = usual / ((sum(observed, ({ signal }) => signal) + PRIOR.images * priorSignal) / size);
  const slope =
    sum(observed, ({ signal, count }) => (scale * signal - usual) * (count - usual)) /
    (sum(observed, ({ signal }) => (scale * signal - usual) ** 2) || 1);
  const trust = Math.min(
    0.95,
    Math.max(
      0,
      (observed.length * slope + PRIOR.trustImages * PRIOR.trust) / (observed.length + PRIOR.trustImages),
    ),
  );
  const expectedAt = (signal: number): number => usual + trust * (scale * signal - usual);

  // The misses grow with the count, about as its power of three quarters.
  const shapeOf = (expected: number): number => expected ** 1.5;
  const misses = sum(observed, ({ signal, count }) => (count - expectedAt(signal)) ** 2);
  const dispersion =
    (misses + PRIOR.images * PRIOR.dispersion * usual ** 2) /
    (sum(observed, ({ signal }) => shapeOf(expectedAt(signal))) + PRIOR.images * shapeOf(usual));
  const bias = Math.hypot(Math.sqrt((dispersion * shapeOf(usual)) / size) / usual, SELECTED.bias);
  return (signal) => {
    const expected = SELECTED.surplus * expectedAt(signal);
    return { expected, spread: Math.sqrt(dispersion * shapeOf(expected)), bias: bias * expected };
  };
}
