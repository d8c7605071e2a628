// The highest score would neglect a rare class. So each class has its share of the labels for a threshold, and the class
// that leads its own threshold by most is predicted.
import * as tf from '@tensorflow/tfjs';
import { groups as groupBy, range, sum } from 'd3-array';
import { rowOf, zeros, type Matrix } from '../../../main/compute/matrix';
import type { Examples } from '../../../main/learning/examples/examples';
import type { Checked, LeftOutScores } from '../../../main/learning/heads/kernel-model';

/** Each class's lead is its score less its threshold, times its factor. */
export type Thresholds = Record<'thresholds' | 'factors', Float32Array>;

/**
 * Beside a class that has nearly all the labels, a class of one needs a score of this much. Its share is lower than the
 * noise in its scores, by which it would take a fifth of the pool.
 */
const LEAST_FOR_ONE_LABEL = 0.1;

export function classSizes({ targets, classCount }: Examples, rows = range(targets.length)): Float32Array {
  const sizes = new Float32Array(classCount);
  for (const row of rows) sizes[targets[row][0]]++;
  return sizes;
}

/** `sizes` are the classes' labels. A rare class's scores spread less, by about the root of its share. */
export function thresholdsOf(sizes: Float32Array, shares = sharesOf(sizes)): Thresholds {
  const least = LEAST_FOR_ONE_LABEL * sum(shares, (share) => share ** 2);
  const thresholds = shares.map((share, label) =>
    sizes[label] > 0 ? Math.max(share, least / sizes[label] ** 2) : 0,
  );
  return {
    thresholds,
    factors: thresholds.map((threshold) => (threshold > 0 ? 1 / Math.sqrt(threshold * sizes.length) : 0)),
  };
}

function sharesOf(sizes: Float32Array): Float32Array {
  const total = sum(sizes) || 1;
  return sizes.map((size) => size / total);
}

export function leadsOf({ thresholds, factors }: Thresholds, scores: tf.Tensor): tf.Tensor {
  return tf.mul(tf.sub(scores, thresholds), factors);
}

/** Of scores that were left out by group. The thresholds are without that group too, or its own class's would be too high. */
export function leftOutLeads(
  checked: Checked,
  scores: LeftOutScores,
  fitted = range(checked.groups.length),
): Matrix {
  const { targets, classCount, groups } = checked;
  const [leads, sizes, isFitted] = [
    zeros(scores.rows, classCount),
    classSizes(checked, fitted),
    new Set(fitted),
  ];
  for (const [, rows] of groupBy(range(groups.length), (row) => groups[row])) {
    const others = sizes.slice();
    for (const row of rows) if (isFitted.has(row)) others[targets[row][0]]--;
    const shares = sharesOf(others.map((size, label) => size + (scores.guessed?.[label] ?? 0)));
    const { thresholds, factors } = thresholdsOf(others, shares);
    for (const row of rows)
      rowOf(leads, row).set(
        rowOf(scores, row).map((score, label) => (score - thresholds[label]) * factors[label]),
      );
  }
  return leads;
}
