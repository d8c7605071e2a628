// The highest score would neglect a rare class. So each class has its share of the labels for a threshold, and the class
// that leads its own threshold by most is predicted.
import * as tf from '@tensorflow/tfjs';
import { groups as groupBy, range } from 'd3-array';
import { rowOf, zeros, type Matrix } from '../../../main/compute/matrix';
import type { KernelClassifier } from '../../../main/learning/heads/kernel-classifier';
import type { KernelModel } from '../../../main/learning/heads/kernel-model';

/** What each class's lead is multiplied by. A rare class's scores spread less, by about the root of its share. */
export function leadFactors(shares: Float32Array): Float32Array {
  return shares.map((share) => (share > 0 ? 1 / Math.sqrt(share * shares.length) : 0));
}

export function leadsOf({ shares }: KernelClassifier, scores: tf.Tensor): tf.Tensor {
  return tf.mul(tf.sub(scores, shares), leadFactors(shares));
}

/** Of scores that were left out by group. The thresholds are without that group too, or its own class's would be too high. */
export function leftOutLeads(
  { targets, classCount, groups }: KernelModel['checked'],
  scores: Matrix,
  fitted = range(groups.length),
): Matrix {
  const [leads, sizes, isFitted] = [
    zeros(scores.rows, classCount),
    new Float32Array(classCount),
    new Set(fitted),
  ];
  for (const row of fitted) sizes[targets[row][0]]++;
  for (const [, rows] of groupBy(range(groups.length), (row) => groups[row])) {
    const [others, own] = [sizes.slice(), rows.filter((row) => isFitted.has(row))];
    for (const row of own) others[targets[row][0]]--;
    const shares = others.map((size) => size / Math.max(1, fitted.length - own.length));
    const factors = leadFactors(shares);
    for (const row of rows)
      rowOf(leads, row).set(
        rowOf(scores, row).map((score, label) => (score - shares[label]) * factors[label]),
      );
  }
  return leads;
}
