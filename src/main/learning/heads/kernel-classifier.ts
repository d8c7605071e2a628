import * as tf from '@tensorflow/tfjs';
import { median } from 'd3-array';
import type { Advance } from '../../common/control/work';
import { inverseCholesky } from '../../compute/cholesky';
import { addTo, directionsOf, dot, rowOf, takeRows, zeros, type Matrix } from '../../compute/matrix';
import { sampleOf, type Random } from '../../compute/random';
import { crossProduct, evaluate, mapTiles, toTensor, withTensors } from '../../compute/tensors';
import { takeExamples, type Examples } from '../examples/examples';
import { thinByClass } from '../examples/split';
import { gaussianSimilarities, mapCosines, pairDistances } from '../geometry/directions';

/**
 * Kernel ridge regression on directions. From a few hundred labels it is a better judge than a linear model.
 * Its score for a class is near 1 for a sure member, and near 0 for anything else.
 */
export interface KernelClassifier {
  centre: Float32Array;
  landmarks: Matrix;
  width: number;
  coefficients: Matrix;
  /** The class shares that it learned from, which are its scores far from every landmark. */
  shares: Float32Array;
  /** For each example, how much of its own score is its own doing. */
  leverages: Float32Array;
}

export const RIDGE = 0.1;
/** Copies among the landmarks would leave their kernel singular. */
const LANDMARK_RIDGE = 0.01;
/** In median distances between the landmarks. */
const USUAL_WIDTH = 0.5;
const NARROWEST = 1e-3;

/** How much it takes in. */
export interface Capacity {
  landmarks: number;
  examples: number;
}

/** Enough to steer a selection by. */
export const USUAL_CAPACITY: Capacity = { landmarks: 1200, examples: 12_000 };

export interface KernelFit {
  classifier: KernelClassifier;
  /** From similarities to coordinates whose products are the hat matrix. */
  projection: Matrix;
}

/** Every example is described by its similarity to the landmarks (Nyström), so the time is linear in the examples. */
export async function fitKernel(
  all: Examples,
  centre: Float32Array,
  random: Random,
  capacity = USUAL_CAPACITY,
): Promise<KernelFit> {
  const rows = thinByClass(all.targets, capacity.examples, random);
  const examples = takeExamples(all, rows);
  const { features, classCount } = examples;
  const landmarks = directionsOf(features, centre, sampleOf(rows.length, capacity.landmarks, random));
  const kernel = await kernelAmong(landmarks, centre, USUAL_WIDTH);
  const [{ width, whitening }, whitened] = [kernel, await whitenedBy(kernel, features)];
  const scatter = await evaluate(() => crossProduct(toTensor(whitened), toTensor(whitened)));
  const solving = await inverseCholesky(scatter, RIDGE);
  const solved = await timesTransposed(whitened, solving);

  const [sums, shares] = [zeros(classCount, solved.columns), new Float32Array(classCount)];
  const leverages = new Float32Array(all.targets.length);
  const total = new Float32Array(solved.columns);
  rows.forEach((row, place) => {
    const values = rowOf(solved, place);
    for (const label of examples.targets[place]) {
      addTo(rowOf(sums, label), values);
      shares[label] += 1 / rows.length;
    }
    addTo(total, values);
    leverages[row] = dot(values, values);
  });
  const projection = await evaluate(() => tf.matMul(toTensor(solving), toTensor(whitening)));
  const coefficients = await evaluate(() => {
    const centred = tf.sub(toTensor(sums), tf.mul(tf.expandDims(shares, 1), tf.expandDims(total, 0)));
    return tf.transpose(tf.matMul(centred, toTensor(projection)));
  });
  return { classifier: { centre, landmarks, width, coefficients, shares, leverages }, projection };
}

/** `whitening` turns the similarities to the landmarks into coordinates whose products are the kernel. */
type Kernel = Pick<KernelClassifier, 'centre' | 'landmarks' | 'width'> & { whitening: Matrix };

export async function kernelAmong(landmarks: Matrix, centre: Float32Array, medians: number): Promise<Kernel> {
  const distances = await pairDistances(landmarks);
  const width = Math.max(NARROWEST, medians * (median(distances.data) ?? 0));
  const similarities = await evaluate(() => tf.exp(tf.div(toTensor(distances), -width)));
  return { centre, landmarks, width, whitening: await inverseCholesky(similarities, LANDMARK_RIDGE) };
}

export async function whitenedBy(
  { centre, landmarks, width, whitening }: Kernel,
  features: Matrix,
): Promise<Matrix> {
  return timesTransposed(
    await gaussianSimilarities({ features, centre, others: landmarks }, width),
    whitening,
  );
}

/** For each of some rows and each of `others`, how far a label of the one moves the other's scores. */
export async function influenceOf(fit: KernelFit, features: Matrix, others: Matrix): Promise<Matrix> {
  const [{ centre, landmarks, width }, basis] = [fit.classifier, await basisOf(fit, features)];
  const byLandmark = await evaluate(() => tf.matMul(toTensor(basis), toTensor(fit.projection)));
  const similarities = await gaussianSimilarities({ features: others, centre, others: landmarks }, width);
  return timesTransposed(byLandmark, similarities);
}

/** The product of two rows is how far the one's label moves the other's scores. */
export function basisOf({ classifier, projection }: KernelFit, features: Matrix): Promise<Matrix> {
  return whitenedBy({ ...classifier, whitening: projection }, features);
}

export function timesTransposed(rows: Matrix, factor: Matrix): Promise<Matrix> {
  return withTensors(
    () => tf.transpose(toTensor(factor)),
    (transposed) => mapTiles(rows, factor.rows, (tile) => tf.matMul(tile, transposed)),
  );
}

/** Transforms each row's scores, a tile at a time. */
export function mapScores(
  { centre, landmarks, width, coefficients, shares }: KernelClassifier,
  features: Matrix,
  { columns = shares.length, transform = (scores: tf.Tensor) => scores, advance }: ScoreMapping = {},
): Promise<Matrix> {
  return withTensors(
    () => toTensor(coefficients),
    (weights) => {
      const scores = (cosines: tf.Tensor): tf.Tensor =>
        tf.add(tf.matMul(tf.exp(tf.mul(tf.sub(cosines, 1), 2 / width)), weights), shares);
      return mapCosines(
        { features, centre, others: landmarks },
        columns,
        (cosines) => transform(scores(cosines)),
        advance,
      );
    },
  );
}

interface ScoreMapping {
  columns?: number;
  transform?: (scores: tf.Tensor) => tf.Tensor;
  advance?: Advance;
}

/** What these of its examples would score had each been left out, in closed form. */
export async function leftOutScores(
  classifier: KernelClassifier,
  examples: Examples,
  rows: number[],
): Promise<Matrix> {
  const scores = await mapScores(classifier, takeRows(examples.features, rows));
  rows.forEach((row, place) => {
    const [values, leverage] = [rowOf(scores, place), classifier.leverages[row]];
    for (const label of examples.targets[row]) values[label] -= leverage;
    for (let k = 0; k < values.length; k++) values[k] /= 1 - leverage;
  });
  return scores;
}
