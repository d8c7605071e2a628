// Euclidean distances, which see the length of a row too, as cosines do not.
import * as tf from '@tensorflow/tfjs';
import { dot, perRow, type Matrix } from '../../compute/matrix';
import { mapTiles, toTensor, withTensors } from '../../compute/tensors';

/** From each row to each of the others. */
export function squaredDistances(rows: Matrix, others: Matrix): Promise<Matrix> {
  return mapDistances(rows, others, others.rows, (distances) => distances);
}

/** From each row to the nearest of the others. */
export async function leastSquaredDistances(rows: Matrix, others: Matrix): Promise<Float32Array> {
  return (await mapDistances(rows, others, 1, (distances) => tf.min(distances, 1))).data;
}

function mapDistances(
  rows: Matrix,
  others: Matrix,
  columns: number,
  transform: (distances: tf.Tensor) => tf.Tensor,
): Promise<Matrix> {
  const energies = perRow(others, (other) => dot(other, other));
  return withTensors(
    () => tf.transpose(toTensor(others)),
    (transposed) =>
      mapTiles(rows, columns, (tile) =>
        transform(
          tf.sub(tf.add(tf.sum(tf.square(tile), 1, true), energies), tf.mul(tf.matMul(tile, transposed), 2)),
        ),
      ),
  );
}
