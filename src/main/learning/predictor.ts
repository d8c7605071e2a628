import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { countBy } from '../common/count-by';
import type { Advance } from '../common/work';
import { columnMeans, perRow, takeRows, type Matrix } from '../compute/matrix';
import { sampleOf, seeded } from '../compute/random';
import { mapTiles } from '../compute/tensors';
import { bestSharpness } from './calibration';
import { scoresWithoutGroup } from './cross-validation';
import { takeExamples, type Examples } from './examples';
import {
  fitKernel,
  mapScores,
  USUAL_CAPACITY,
  type KernelClassifier,
  type KernelFit,
} from './kernel-classifier';

/**
 * The model that a project's labels give. The highest score would neglect a rare class, so each class has its share of
 * the labels for a threshold, and the class that leads its own threshold by most is predicted.
 */
export interface Predictor extends KernelClassifier {
  /** The softmax of the scores times this is each class's chance. */
  sharpness: number;
  /** That of the leads times this is its chance if all classes were equally common. */
  balancedSharpness: number;
}

export interface Decisions {
  classes: Int32Array;
  /** By how much its lead exceeds the next. */
  margins: Float32Array;
}

export interface Predictions extends Decisions {
  /** The chance that the class is right. */
  confidences: Float32Array;
}

/** These two keep its largest matrix near 300 MB. */
const MOST_SIMILARITIES = 72e6;
const MOST_LANDMARKS = 3000;
const LANDMARKS_PER_CLASS = 2;
const MOST_CALIBRATED_ON = 1500;

function fitWhole(examples: Examples): Promise<KernelFit> {
  const wanted = Math.max(USUAL_CAPACITY.landmarks, LANDMARKS_PER_CLASS * examples.classCount);
  const landmarks = Math.min(MOST_LANDMARKS, wanted);
  return fitKernel(examples, columnMeans(examples.features), seeded(0, 'predictor'), {
    landmarks,
    examples: MOST_SIMILARITIES / landmarks,
  });
}

export async function fitFully(examples: Examples): Promise<KernelClassifier> {
  return (await fitWhole(examples)).classifier;
}

/** A classifier of the `fitted` rows, and what every example scores with its group left out. */
export async function crossValidate(
  examples: Examples,
  groups: Int32Array,
  fitted = range(groups.length),
): Promise<{ classifier: KernelClassifier; scores: Matrix }> {
  const fit = await fitWhole(takeExamples(examples, fitted));
  return { classifier: fit.classifier, scores: await scoresWithoutGroup(fit, examples, groups, fitted) };
}

/** Fits the chances to scores that were left out. */
export async function calibrate(
  classifier: KernelClassifier,
  leftOut: { scores: Matrix; classes: Int32Array },
): Promise<Predictor> {
  const rows = sampleOf(leftOut.classes.length, MOST_CALIBRATED_ON, seeded(0, 'calibration'));
  const [scores, classes] = [
    takeRows(leftOut.scores, rows),
    Int32Array.from(rows, (row) => leftOut.classes[row]),
  ];
  const sizes = countBy(classes, Number);
  return {
    ...classifier,
    sharpness: await bestSharpness(scores, classes),
    balancedSharpness: await bestSharpness(
      await mapTiles(scores, scores.columns, (tile) => leadsOf(classifier, tile)),
      classes,
      Float32Array.from(classes, (label) => 1 / (sizes.get(label) ?? 1)),
    ),
  };
}

/** What each class's lead is multiplied by. A rare class's scores spread less, by about the root of its share. */
export function leadFactors({ shares }: KernelClassifier): Float32Array {
  return shares.map((share) => (share > 0 ? 1 / Math.sqrt(share * shares.length) : 0));
}

function leadsOf(classifier: KernelClassifier, scores: tf.Tensor): tf.Tensor {
  return tf.mul(tf.sub(scores, classifier.shares), leadFactors(classifier));
}

/** Columns of the class and its margin. */
function decisionColumns(classifier: KernelClassifier, scores: tf.Tensor): tf.Tensor[] {
  const { values, indices } = tf.topk(leadsOf(classifier, scores), 2);
  const [[best], [first, second]] = [tf.unstack(indices, 1), tf.unstack(values, 1)];
  return [tf.cast(best, 'float32'), tf.sub(first, second)];
}

function decisionsIn(columns: Matrix): Decisions {
  return {
    classes: Int32Array.from(perRow(columns, (row) => row[0])),
    margins: perRow(columns, (row) => row[1]),
  };
}

/** By its scores. It needs two classes. */
export async function decide(classifier: KernelClassifier, scores: Matrix): Promise<Decisions> {
  return decisionsIn(await mapTiles(scores, 2, (tile) => tf.stack(decisionColumns(classifier, tile), 1)));
}

export async function classify(classifier: KernelClassifier, features: Matrix): Promise<Int32Array> {
  return (await decide(classifier, await mapScores(classifier, features))).classes;
}

export async function predictClasses(
  predictor: Predictor,
  features: Matrix,
  advance?: Advance,
): Promise<Predictions> {
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const [best, margin] = decisionColumns(predictor, scores);
    const isBest = tf.cast(tf.oneHot(tf.cast(best, 'int32'), predictor.shares.length), 'float32');
    const chances = tf.softmax(tf.mul(scores, predictor.sharpness));
    return tf.stack([best, margin, tf.sum(tf.mul(chances, isBest), 1)], 1);
  };
  const columns = await mapScores(predictor, features, { columns: 3, transform, advance });
  return { ...decisionsIn(columns), confidences: perRow(columns, (row) => row[2]) };
}
