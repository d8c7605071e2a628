import { groups } from 'd3-array';
import { columnMeans, rowOf, takeRows, zeros, type Matrix } from '../../../main/compute/matrix';
import { scoresWithoutGroup } from '../../../main/learning/heads/cross-validation';
import { influenceOf, mapScores } from '../../../main/learning/heads/kernel-classifier';
import type { Checked, Validated } from '../../../main/learning/heads/kernel-model';
import { GUESS_WEIGHT, type PooledKernel } from '../../../main/learning/heads/pooled-kernel';
import { classSizes, thresholdsOf } from './thresholds';

interface Setting {
  kernel: PooledKernel;
  pool: Matrix;
  checked: Checked;
  /** The rows that it learns from. */
  fitted: number[];
}

/**
 * Fits once more, with the first model's chances on the pool beside the labels. A label has a say in those chances, and
 * would come back through them when it is left out. So they are worked out anew without each group.
 */
export async function selfTrained(first: Validated, sharpness: number, setting: Setting): Promise<Validated> {
  const { kernel, pool, checked, fitted } = setting;
  const { classCount, targets } = checked;
  const [scores, sizes] = [await mapScores(first.classifier, pool), classSizes(checked, fitted)];
  const chances = chancesBy({ ...scores, data: scores.data.slice() }, sizes, sharpness);
  const second = await kernel.fitGuesses(chances);

  const labeled = takeRows(checked.features, fitted);
  const [onPool, fromPool] = [
    await influenceOf(first, labeled, pool),
    await influenceOf(second, labeled, pool),
  ];
  const shifts = zeros(targets.length, classCount);
  const without = zeros(pool.rows, classCount);
  for (const [, places] of groups(fitted.keys(), (place) => checked.groups[fitted[place]])) {
    const others = sizes.slice();
    without.data.set(scores.data);
    for (const place of places) {
      const [label] = targets[fitted[place]];
      const lessResiduals = rowOf(first.scores, fitted[place]).map((score, k) => score - Number(k === label));
      addProducts(without, rowOf(onPool, place), lessResiduals);
      others[label]--;
    }
    const { data: anew } = chancesBy(without, others, sharpness);
    for (const place of places) {
      const [shift, influences] = [rowOf(shifts, fitted[place]), rowOf(fromPool, place)];
      for (let item = 0, cell = 0; item < pool.rows; item++)
        for (let k = 0; k < classCount; k++, cell++)
          shift[k] += GUESS_WEIGHT * influences[item] * (anew[cell] - chances.data[cell]);
    }
  }
  const leftOut = await scoresWithoutGroup(second, checked, checked.groups, fitted, shifts);
  const guessed = columnMeans(chances).map((share) => share * pool.rows * GUESS_WEIGHT);
  return { ...second, scores: { ...leftOut, guessed } };
}

/** Adds to each row its own multiple of `values`. */
function addProducts({ rows, columns, data }: Matrix, multiples: Float32Array, values: Float32Array): void {
  for (let row = 0, cell = 0; row < rows; row++)
    for (let k = 0; k < columns; k++, cell++) data[cell] += multiples[row] * values[k];
}

/** In place. Chances with classes equal would fill the pool with a rare class, so each is times its class's labels. */
function chancesBy(scores: Matrix, sizes: Float32Array, sharpness: number): Matrix {
  const { rows, columns, data } = scores;
  const { thresholds, factors } = thresholdsOf(sizes);
  for (let start = 0; start < rows * columns; start += columns) {
    let [highest, total] = [-Infinity, 0];
    for (let k = 0; k < columns; k++)
      highest = Math.max(
        highest,
        (data[start + k] = sharpness * factors[k] * (data[start + k] - thresholds[k])),
      );
    for (let k = 0; k < columns; k++)
      total += data[start + k] = sizes[k] * Math.exp(data[start + k] - highest);
    for (let k = 0; k < columns; k++) data[start + k] /= total || 1;
  }
  return scores;
}
