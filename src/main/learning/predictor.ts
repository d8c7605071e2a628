import * as tf from '@tensorflow/tfjs';
import { maxIndex, range } from 'd3-array';
import { chunksOf } from '../common/chunks';
import type { Advance } from '../common/work';
import { columnMeans, perRow, type Matrix } from '../compute/matrix';
import { sampleOf, seeded } from '../compute/random';
import { bestSharpness } from './calibration';
import type { Examples } from './examples';
import {
  fitKernelClassifier,
  leftOutScores,
  mapScores,
  USUAL_CAPACITY,
  type KernelClassifier,
} from './kernel-classifier';

/** The model that a project's labels give. Its probabilities are the softmax of its scores times `sharpness`. */
export interface Predictor extends KernelClassifier {
  sharpness: number;
}

export interface Predictions {
  classes: Int32Array;
  /** The chance that the class is right. */
  confidences: Float32Array;
  /** By how much it outscores the next. This finds mistakes better, since it is low far from every example. */
  margins: Float32Array;
}

/** These two keep its largest matrix near 300 MB. */
const MOST_SIMILARITIES = 72e6;
const MOST_LANDMARKS = 3000;
const LANDMARKS_PER_CLASS = 2;
const MOST_CALIBRATED_ON = 1500;
const SCORED_AT_ONCE = 2048;

export function fitFully(examples: Examples): Promise<KernelClassifier> {
  const wanted = Math.max(USUAL_CAPACITY.landmarks, LANDMARKS_PER_CLASS * examples.classCount);
  const landmarks = Math.min(MOST_LANDMARKS, wanted);
  return fitKernelClassifier(examples, columnMeans(examples.features), seeded(0, 'predictor'), {
    landmarks,
    examples: MOST_SIMILARITIES / landmarks,
  });
}

/** Calibrated on examples that are left out one at a time, so none may have a copy among the others. */
export async function fitPredictor(examples: Examples): Promise<Predictor> {
  const classifier = await fitFully(examples);
  const rows = sampleOf(examples.classes.length, MOST_CALIBRATED_ON, seeded(0, 'calibration'));
  const scores = await leftOutScores(classifier, examples, rows);
  const classes = Int32Array.from(rows, (row) => examples.classes[row]);
  return { ...classifier, sharpness: await bestSharpness(scores, classes) };
}

/** It needs two classes. */
export async function predictClasses(
  predictor: Predictor,
  features: Matrix,
  advance?: Advance,
): Promise<Predictions> {
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const { values, indices } = tf.topk(scores, 2);
    const confidence = tf.max(tf.softmax(tf.mul(scores, predictor.sharpness)), 1, true);
    return tf.concat([tf.cast(indices, 'float32'), values, confidence], 1);
  };
  const best = await mapScores(predictor, features, { columns: 5, transform, advance });
  return {
    classes: Int32Array.from(perRow(best, (row) => row[0])),
    margins: perRow(best, (row) => row[2] - row[3]),
    confidences: perRow(best, (row) => row[4]),
  };
}

/** The class that each of its examples would get had it been left out. */
export async function leftOutClasses(classifier: KernelClassifier, examples: Examples): Promise<Int32Array> {
  const classes = new Int32Array(examples.classes.length);
  for (const rows of chunksOf(range(classes.length), SCORED_AT_ONCE)) {
    const scores = await leftOutScores(classifier, examples, rows);
    classes.set(
      perRow(scores, (values) => maxIndex(values)),
      rows[0],
    );
  }
  return classes;
}
