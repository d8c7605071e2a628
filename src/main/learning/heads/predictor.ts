import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import type { Advance } from '../../common/control/work';
import { columnMeans, perRow, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { takeExamples, type Examples } from '../examples/examples';
import { bestSharpness } from './calibration';
import { scoresWithoutGroup } from './cross-validation';
import {
  fitKernel,
  mapScores,
  USUAL_CAPACITY,
  type KernelClassifier,
  type KernelFit,
} from './kernel-classifier';
import { decisionColumns, decisionsIn, leadsOf, type Decisions } from './thresholds';

/** The model that a project's labels give. */
export interface Predictor extends KernelClassifier {
  /** The softmax of the scores times this is each class's chance. */
  sharpness: number;
  /** That of the leads times this is its chance if all classes were equally common. */
  balancedSharpness: number;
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
  leftOut: Record<'scores' | 'leads', Matrix> & { classes: Int32Array },
): Promise<Predictor> {
  const rows = sampleOf(leftOut.classes.length, MOST_CALIBRATED_ON, seeded(0, 'calibration'));
  const classes = Int32Array.from(rows, (row) => leftOut.classes[row]);
  const sizes = countBy(classes, Number);
  const equally = Float32Array.from(classes, (label) => 1 / (sizes.get(label) ?? 1));
  return {
    ...classifier,
    sharpness: await bestSharpness(takeRows(leftOut.scores, rows), classes),
    balancedSharpness: await bestSharpness(takeRows(leftOut.leads, rows), classes, equally),
  };
}

export async function predictClasses(
  predictor: Predictor,
  features: Matrix,
  advance?: Advance,
): Promise<Predictions> {
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const [best, margin] = decisionColumns(leadsOf(predictor, scores));
    const isBest = tf.cast(tf.oneHot(tf.cast(best, 'int32'), predictor.shares.length), 'float32');
    const chances = tf.softmax(tf.mul(scores, predictor.sharpness));
    return tf.stack([best, margin, tf.sum(tf.mul(chances, isBest), 1)], 1);
  };
  const columns = await mapScores(predictor, features, { columns: 3, transform, advance });
  return { ...decisionsIn(columns), confidences: perRow(columns, (row) => row[2]) };
}
