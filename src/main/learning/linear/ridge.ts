import * as tf from '@tensorflow/tfjs';
import { range, sum } from 'd3-array';
import { inverseCholesky } from '../../compute/cholesky';
import { columnMeans, type Matrix } from '../../compute/matrix';
import { crossProduct, evaluate, mapTiles, toTensor } from '../../compute/tensors';

/** A linear map from rows of features to rows of targets. */
export interface Ridge {
  centre: Float32Array;
  coefficients: Matrix;
  means: Float32Array;
}

/** With less, float32 cannot solve it. */
const LEAST_PENALTY = 1e-3;

/** `strength` is the penalty, as a multiple of what one row of average weight adds to a column's scatter. */
export async function fitRidge(
  features: Matrix,
  targets: Matrix,
  weights: Float32Array,
  strength: number,
): Promise<Ridge> {
  const [centre, means] = [features, targets].map((matrix) => columnMeans(matrix, weights));
  const weighted = (matrix: Matrix, mean: Float32Array): tf.Tensor =>
    tf.mul(tf.sub(toTensor(matrix), mean), tf.expandDims(tf.sqrt(weights), 1));
  const scatter = await evaluate(() => {
    const rows = weighted(features, centre);
    return crossProduct(rows, rows);
  });
  const trace = sum(range(scatter.rows), (column) => scatter.data[column * (scatter.columns + 1)]);
  const solving = await inverseCholesky(
    scatter,
    (trace / features.columns) * Math.max(LEAST_PENALTY, strength / features.rows) || 1,
  );
  const coefficients = await evaluate(() =>
    crossProduct(
      toTensor(solving),
      tf.matMul(toTensor(solving), crossProduct(weighted(features, centre), weighted(targets, means))),
    ),
  );
  return { centre, coefficients, means };
}

export function applyRidge({ centre, coefficients, means }: Ridge, features: Matrix): Promise<Matrix> {
  return mapTiles(features, means.length, (tile) =>
    tf.add(tf.matMul(tf.sub(tile, centre), toTensor(coefficients)), means),
  );
}
