// Kernel ridge regressions that learn from a sample of the pool too. Each is still linear in its targets, so leaving
// labels out stays a closed form, and each is a plain kernel classifier, which needs no pool to predict.
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import {
  asColumn,
  columnMeans,
  directionsOf,
  dot,
  perRow,
  rowOf,
  sliceRows,
  stackRows,
  zeros,
  type Matrix,
} from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { crossProduct, evaluate, toTensor } from '../../compute/tensors';
import { inverseCholesky } from '../../compute/cholesky';
import { distributionsOf, type Examples } from '../examples/examples';
import { mutualNeighbours } from '../geometry/mutual-neighbours';
import { kernelAmong, RIDGE, timesTransposed, whitenedBy, type KernelFit } from './kernel-classifier';

/** The pool gets the landmarks that the labels leave, and at least so many. */
const LANDMARKS = { inAll: 1200, ofPool: 400 };
/** In median distances between the landmarks. */
const WIDTH = 0.75;
/** All the pairs of neighbours together count as this many labels. */
const SMOOTHNESS = 500;
/** A guess counts as this much of a label. */
export const GUESS_WEIGHT = 0.15;

export interface PooledKernel {
  /** Of the labels, with a penalty on scores that differ between neighbours (Belkin, Niyogi, Sindhwani 2006). */
  fitSmooth(): Promise<KernelFit>;
  /** Of the labels, and of these chances for each row of the pool. */
  fitGuesses(chances: Matrix): Promise<KernelFit>;
}

/** Each example must have one class. */
export async function pooledKernel(examples: Examples, pool: Matrix): Promise<PooledKernel> {
  const labels = examples.targets.length;
  const [all, centre] = [stackRows(examples.features, pool), columnMeans(examples.features)];
  const ofPool = sampleOf(
    pool.rows,
    Math.max(LANDMARKS.ofPool, LANDMARKS.inAll - labels),
    seeded(0, 'landmarks'),
  );
  const landmarks = directionsOf(all, centre, [...range(labels), ...ofPool.map((row) => labels + row)]);
  const kernel = await kernelAmong(landmarks, centre, WIDTH);
  const whitened = await whitenedBy(kernel, all);

  /** `pulled` times the whitened rows is the scatter. The first rows have `targets`, each with its weight. */
  async function solve(pulled: Matrix, targets: Matrix, weights: Float32Array): Promise<KernelFit> {
    const scatter = await evaluate(() => crossProduct(toTensor(whitened), toTensor(pulled)));
    const solving = await inverseCholesky(scatter, RIDGE);
    const projection = await evaluate(() => tf.matMul(toTensor(solving), toTensor(kernel.whitening)));
    const shares = columnMeans(targets, weights);
    const coefficients = await evaluate(() => {
      const centred = tf.mul(tf.sub(toTensor(targets), shares), toTensor(asColumn(weights)));
      const sums = crossProduct(toTensor(sliceRows(whitened, 0, targets.rows)), centred);
      return crossProduct(toTensor(projection), tf.matMul(toTensor(solving), sums));
    });
    const solved = await timesTransposed(sliceRows(whitened, 0, labels), solving);
    const leverages = perRow(solved, (row) => dot(row, row));
    return {
      classifier: { centre, landmarks, width: kernel.width, coefficients, shares, leverages },
      projection,
    };
  }

  return {
    async fitSmooth() {
      const pulled = zeros(whitened.rows, whitened.columns);
      pulled.data.set(sliceRows(whitened, 0, labels).data);
      const pairs = await mutualNeighbours(all, centre);
      for (const [one, other] of pairs) {
        const [a, b, toA, toB] = [
          rowOf(whitened, one),
          rowOf(whitened, other),
          rowOf(pulled, one),
          rowOf(pulled, other),
        ];
        for (let i = 0; i < a.length; i++) {
          const pull = ((a[i] - b[i]) * SMOOTHNESS) / Math.max(SMOOTHNESS, pairs.length);
          toA[i] += pull;
          toB[i] -= pull;
        }
      }
      return solve(pulled, distributionsOf(examples), new Float32Array(labels).fill(1));
    },

    fitGuesses(chances) {
      const weights = new Float32Array(all.rows).fill(GUESS_WEIGHT).fill(1, 0, labels);
      const data = whitened.data.slice();
      for (let i = labels * whitened.columns; i < data.length; i++) data[i] *= GUESS_WEIGHT;
      return solve({ ...whitened, data }, stackRows(distributionsOf(examples), chances), weights);
    },
  };
}
