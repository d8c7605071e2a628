import { mean, sum } from 'd3-array';
import type { UtilityFit } from '../../domain/batches/batch';

/** A subset that the utility model did not train on. */
export interface HeldOutSubset {
  size: number;
  score: number;
  predicted: number;
}

const LEAST_EXPLAINED = 0.5;
const LEAST_BEYOND_SIZE = 0.1;
export const MOST_SHOWN = 400;
/** Keeps a ratio finite where all scores are equal. */
const TINY = 1e-9;

export function fitOf(subsets: HeldOutSubset[]): UtilityFit {
  const centred = (values: number[]): number[] => {
    const centre = mean(values) ?? 0;
    return values.map((value) => value - centre);
  };
  const [sizes, scores] = [subsets.map(({ size }) => Math.log(size)), subsets.map(({ score }) => score)].map(
    centred,
  );
  const variation = sum(scores, (score) => score ** 2);
  const bySize = sum(sizes, (size, i) => size * scores[i]) ** 2 / (sum(sizes, (size) => size ** 2) + TINY);
  const error = sum(subsets, ({ score, predicted }) => (score - predicted) ** 2) + TINY;

  const [explained, beyondSize] = [variation, variation - bySize].map((whole) => 1 - error / (whole + TINY));
  const poor = explained < LEAST_EXPLAINED || beyondSize < LEAST_BEYOND_SIZE;
  return { explained, beyondSize, poor, subsets: subsets.slice(0, MOST_SHOWN) };
}
