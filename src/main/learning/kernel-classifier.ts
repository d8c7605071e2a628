import * as tf from '@tensorflow/tfjs';
import { mean, median, sum } from 'd3-array';
import type { Advance } from '../common/work';
import { RidgedSystem } from '../compute/decompositions';
import { columnMeans, perRow, type Matrix } from '../compute/matrix';
import { evaluate, toTensor } from '../compute/tensors';
import { bestSharpness } from './calibration';
import { directionsOf, mapCosines, pairDistances } from './directions';
import { oneHot, rowsByClass, type Examples } from './examples';

/** Kernel ridge regression on directions. From a few hundred labels it is a better judge than a linear model. */
export interface KernelClassifier {
  centre: Float32Array;
  directions: Matrix;
  width: number;
  coefficients: Matrix;
  /** The class shares that it learned from. */
  shares: Float32Array;
  sharpness: number;
  /** How high it ranks the true class of an example left out: 1 if always first, 0 if by chance. */
  skill: number;
  /** Each example's class probabilities, had it been left out. */
  leftOut: Matrix;
}

const RIDGE = 0.1;
const NARROWEST = 1e-3;

/** Its time grows with the cube of the examples. */
export async function fitKernelClassifier(
  examples: Examples,
  centre: Float32Array,
): Promise<KernelClassifier> {
  const directions = directionsOf(examples.features, centre);
  const distances = await pairDistances(directions);
  const width = Math.max(NARROWEST, (median(distances.data) ?? 0) / 2);
  const system = new RidgedSystem(
    { ...distances, data: distances.data.map((distance) => Math.exp(-distance / width)) },
    RIDGE,
  );

  const truth = oneHot(examples.classes, examples.classCount);
  const shares = columnMeans(truth);
  const coefficients = system.solve(await evaluate(() => tf.sub(toTensor(truth), shares)));
  // What each example would score had it been left out, in closed form.
  const diagonal = system.inverseDiagonal();
  const heldOut = await evaluate(() =>
    tf.sub(toTensor(truth), tf.div(toTensor(coefficients), tf.expandDims(diagonal, 1))),
  );
  const sharpness = Math.max(1, bestSharpness(heldOut, examples.classes));
  return {
    centre,
    directions,
    width,
    coefficients,
    shares,
    sharpness,
    skill: skillOf(heldOut, shares, examples.classes),
    leftOut: await evaluate(() => tf.softmax(tf.mul(toTensor(heldOut), sharpness))),
  };
}

/** Classes count equally, and get no credit for being common. */
function skillOf(heldOut: Matrix, shares: Float32Array, classes: Int32Array): number {
  const beaten = perRow(heldOut, (scores, row) => {
    const own = scores[classes[row]] - shares[classes[row]];
    return sum(scores, (score, k) => Number(score - shares[k] > own)) / (shares.length - 1);
  });
  const judged = rowsByClass(classes).filter((rows) => rows.length > 1);
  return 1 - 2 * (mean(judged, (rows) => mean(rows, (row) => beaten[row])) ?? 0);
}

export function classifyByKernel(
  classifier: KernelClassifier,
  features: Matrix,
  advance?: Advance,
): Promise<Matrix> {
  const { centre, directions, width, coefficients, shares, sharpness } = classifier;
  const probabilities = (cosines: tf.Tensor): tf.Tensor => {
    const similarities = tf.exp(tf.mul(tf.sub(cosines, 1), 2 / width));
    return tf.softmax(tf.mul(tf.add(tf.matMul(similarities, toTensor(coefficients)), shares), sharpness));
  };
  return mapCosines({ features, centre, others: directions }, shares.length, probabilities, advance);
}
