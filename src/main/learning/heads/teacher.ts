import * as tf from '@tensorflow/tfjs';
import { mean, sum } from 'd3-array';
import type { Advance } from '../../common/control/work';
import { columnMeans, perRow, takeRows, valuesAt, type Matrix } from '../../compute/matrix';
import { sampleOf, type Random } from '../../compute/random';
import { mapTiles } from '../../compute/tensors';
import { rowsByClass, type Examples } from '../examples/examples';
import { bestSharpness, shareShifts } from './calibration';
import { fitKernelClassifier, leftOutScores, mapScores, type KernelClassifier } from './kernel-classifier';

/** A kernel classifier whose scores are calibrated on examples that were left out. */
export interface Teacher extends KernelClassifier {
  /** The factor from scores to logits. */
  sharpness: number;
  /** Its mean probabilities on those examples. */
  expected: Float32Array;
  /** How high it ranks their true classes: 1 if always first, 0 if by chance. */
  skill: number;
}

/** The two likeliest classes of each row. */
export interface Verdicts {
  classes: [Int32Array, Int32Array];
  chances: [Float32Array, Float32Array];
  /** By how much the first outscores the second. Unlike the chances, it is low far from every example. */
  margins: Float32Array;
}

const MOST_CHECKED = 1200;
const LEAST_CHANCE = 1e-9;

export async function trainTeacher(
  examples: Examples,
  centre: Float32Array,
  random: Random,
): Promise<Teacher> {
  const classifier = await fitKernelClassifier(examples, centre, random);
  const rows = sampleOf(examples.classes.length, MOST_CHECKED, random);
  const classes = Int32Array.from(rows, (row) => examples.classes[row]);
  const scores = await leftOutScores(classifier, examples, rows);
  const sharpness = Math.max(1, await bestSharpness(scores, classes));
  const expected = columnMeans(await chancesOf(scores, { sharpness })).map((chance) => chance + LEAST_CHANCE);
  return {
    ...classifier,
    sharpness,
    expected,
    skill: skillOf(scores, classifier, classes, examples.classes.length),
  };
}

export function chancesOf(scores: Matrix, { sharpness }: Pick<Teacher, 'sharpness'>): Promise<Matrix> {
  return mapTiles(scores, scores.columns, (tile) => tf.softmax(tf.mul(tile, sharpness)));
}

/** Classes count equally, and get no credit for being common. One with a single example cannot be judged. */
function skillOf(
  scores: Matrix,
  { shares }: KernelClassifier,
  classes: Int32Array,
  examples: number,
): number {
  const beaten = perRow(scores, (values, row) => {
    const own = values[classes[row]] - shares[classes[row]];
    return sum(values, (score, k) => Number(score - shares[k] > own)) / (shares.length - 1);
  });
  const judged = rowsByClass(classes).filter(([row]) => shares[classes[row]] * examples > 1.5);
  return 1 - 2 * (mean(judged, (rows) => mean(rows, (row) => beaten[row])) ?? 0);
}

/** Its verdicts on a pool, corrected for the class shares that a weighted sample of the pool shows. */
export async function judgePool(
  teacher: Teacher,
  { features, weights, sample }: { features: Matrix; weights: Float32Array; sample: number[] },
  advance?: Advance,
): Promise<Verdicts> {
  const { sharpness, expected } = teacher;
  const sampled = await chancesOf(await mapScores(teacher, takeRows(features, sample)), teacher);
  const shifts = await shareShifts(sampled, valuesAt(weights, sample), expected);
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const logits = tf.add(tf.mul(scores, sharpness), shifts);
    const { values, indices } = tf.topk(logits, 2);
    return tf.concat([tf.cast(indices, 'float32'), tf.sub(values, tf.logSumExp(logits, 1, true))], 1);
  };
  const best = await mapScores(teacher, features, { columns: 4, transform, advance });
  const column = (place: number): Float32Array => perRow(best, (row) => row[place]);
  return {
    classes: [Int32Array.from(column(0)), Int32Array.from(column(1))],
    chances: [column(2).map(Math.exp), column(3).map(Math.exp)],
    margins: perRow(best, (row) => (row[2] - row[3]) / sharpness),
  };
}
