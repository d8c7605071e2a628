// A utility that is submodular by construction: a set is as good as it covers the validation half, by a learned kernel.
import { greatest, mean, range, sum, transpose } from 'd3-array';
import { nonNegativeLeastSquares } from '../../compute/decompositions';
import { dot, fromRows, perRow, takeRows } from '../../compute/matrix';
import type { HeldOutSubset } from './utility-fit';

export interface CoverageModel {
  /** The kernel is the sum of weight · exp(−distance / width). */
  terms: { width: number; weight: number }[];
  /** What a damaged image is worth beside a sound one. Null if it saw none. */
  damagedWorth: number | null;
  /** Scores are against the mean of their split. */
  heldOut: HeldOutSubset[];
  /** The share of those scores' variance that it explains. */
  explained: number;
}

/** A proxy's score, and each validation item's distance to the nearest sound member of its subset, and damaged one. */
export interface CoverageSample {
  size: number;
  score: number;
  toSound: Float32Array;
  toDamaged: Float32Array;
}

const WIDTHS = [0.1, 0.2, 0.4, 0.8, 1.6];
const DAMAGED_WORTHS = [0, 0.25, 0.5, 0.75, 1];
const HOLD_OUT_EVERY = 5;
const TINY = 1e-12;

/** The samples of a split have one size and one validation half, so only the choice of items sets them apart. */
export function fitCoverageModel(splits: CoverageSample[][]): CoverageModel {
  const samples = splits.flat();
  const hasDamage = samples.some(({ toDamaged }) => toDamaged.some(Number.isFinite));
  const centred = (value: (sample: CoverageSample) => number): number[] =>
    splits.flatMap((split) => {
      const values = split.map(value);
      const usual = mean(values) ?? 0;
      return values.map((each) => each - usual);
    });
  const scores = centred(({ score }) => score);
  const [training, heldOut] = [false, true].map((isHeld) =>
    range(samples.length).filter((row) => (row % HOLD_OUT_EVERY === 0) === isHeld),
  );

  const fits = (hasDamage ? DAMAGED_WORTHS : [1]).map((worth) => {
    const coverages = fromRows(
      transpose<number>(WIDTHS.map((width) => centred((sample) => coverageBy(sample, width, worth)))),
    );
    const weights = nonNegativeLeastSquares(
      takeRows(coverages, training),
      training.map((row) => scores[row]),
    );
    const predicted = perRow(coverages, (row) => dot(row, weights));
    const explainedOn = (rows: number[]): number =>
      1 -
      (sum(rows, (row) => (scores[row] - predicted[row]) ** 2) + TINY) /
        (sum(rows, (row) => scores[row] ** 2) + TINY);
    return { worth, weights, predicted, explainedOn };
  });
  const { worth, weights, predicted, explainedOn } =
    greatest(fits, (fit) => fit.explainedOn(training)) ?? fits[0];
  const total = sum(weights);
  return {
    // Where coverage explains nothing, every width is as good as another.
    terms: WIDTHS.map((width, term) => ({
      width,
      weight: total > 0 ? weights[term] / total : 1 / WIDTHS.length,
    })),
    damagedWorth: hasDamage ? worth : null,
    heldOut: heldOut.map((row) => ({
      size: samples[row].size,
      score: scores[row],
      predicted: predicted[row],
    })),
    explained: explainedOn(heldOut),
  };
}

function coverageBy({ toSound, toDamaged }: CoverageSample, width: number, damagedWorth: number): number {
  const handicap = -width * Math.log(damagedWorth);
  let total = 0;
  for (let i = 0; i < toSound.length; i++)
    total += Math.exp(-Math.min(toSound[i], toDamaged[i] + handicap) / width);
  return total / toSound.length;
}

export function similarityBy({ terms }: Pick<CoverageModel, 'terms'>): (distance: number) => number {
  const used = terms.filter(({ weight }) => weight > 0);
  return (distance) =>
    used.reduce((total, { width, weight }) => total + weight * Math.exp(-Math.max(0, distance) / width), 0);
}
