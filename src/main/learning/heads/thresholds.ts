// The highest score would neglect a rare class. So each class has its share of the labels for a threshold, and the class
// that leads its own threshold by most is predicted.
import * as tf from '@tensorflow/tfjs';
import { groups as groupBy, range } from 'd3-array';
import { perRow, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { mapTiles } from '../../compute/tensors';
import type { Examples } from '../examples/examples';
import { mapScores, type KernelClassifier } from './kernel-classifier';

export interface Decisions {
  classes: Int32Array;
  /** By how much its lead exceeds the next. */
  margins: Float32Array;
}

/** What each class's lead is multiplied by. A rare class's scores spread less, by about the root of its share. */
export function leadFactors(shares: Float32Array): Float32Array {
  return shares.map((share) => (share > 0 ? 1 / Math.sqrt(share * shares.length) : 0));
}

export function leadsOf({ shares }: KernelClassifier, scores: tf.Tensor): tf.Tensor {
  return tf.mul(tf.sub(scores, shares), leadFactors(shares));
}

/** Of scores that were left out by group. The thresholds are without that group too, or its own class's would be too high. */
export function leftOutLeads(
  { classes, classCount }: Examples,
  scores: Matrix,
  groups: Int32Array,
  fitted = range(groups.length),
): Matrix {
  const [leads, sizes, isFitted] = [
    zeros(scores.rows, classCount),
    new Float32Array(classCount),
    new Set(fitted),
  ];
  for (const row of fitted) sizes[classes[row]]++;
  for (const [, rows] of groupBy(range(groups.length), (row) => groups[row])) {
    const [others, own] = [sizes.slice(), rows.filter((row) => isFitted.has(row))];
    for (const row of own) others[classes[row]]--;
    const shares = others.map((size) => size / Math.max(1, fitted.length - own.length));
    const factors = leadFactors(shares);
    for (const row of rows)
      rowOf(leads, row).set(
        rowOf(scores, row).map((score, label) => (score - shares[label]) * factors[label]),
      );
  }
  return leads;
}

/** Columns of the class and its margin. It needs two classes. */
export function decisionColumns(leads: tf.Tensor): tf.Tensor[] {
  const { values, indices } = tf.topk(leads, 2);
  const [[best], [first, second]] = [tf.unstack(indices, 1), tf.unstack(values, 1)];
  return [tf.cast(best, 'float32'), tf.sub(first, second)];
}

export function decisionsIn(columns: Matrix): Decisions {
  return {
    classes: Int32Array.from(perRow(columns, (row) => row[0])),
    margins: perRow(columns, (row) => row[1]),
  };
}

export async function decide(leads: Matrix): Promise<Decisions> {
  return decisionsIn(await mapTiles(leads, 2, (tile) => tf.stack(decisionColumns(tile), 1)));
}

export async function classify(classifier: KernelClassifier, features: Matrix): Promise<Decisions> {
  const transform = (scores: tf.Tensor): tf.Tensor =>
    tf.stack(decisionColumns(leadsOf(classifier, scores)), 1);
  return decisionsIn(await mapScores(classifier, features, { columns: 2, transform }));
}
