import * as tf from '@tensorflow/tfjs';
import { dot, perRow, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { mapTiles, toTensor } from '../../compute/tensors';

/** Transforms how near each row is to each centre, a tile at a time. A row's nearest has its highest score. */
export function mapNearness(
  rows: Matrix,
  centres: Matrix,
  columns: number,
  transform: (scores: tf.Tensor) => tf.Tensor,
): Promise<Matrix> {
  const offsets = perRow(centres, (centre) => dot(centre, centre) / 2);
  return mapTiles(rows, columns, (tile) =>
    transform(tf.sub(tf.matMul(tile, tf.transpose(toTensor(centres))), offsets)),
  );
}

export async function nearestCentres(rows: Matrix, centres: Matrix): Promise<Int32Array> {
  return Int32Array.from((await mapNearness(rows, centres, 1, (scores) => tf.argMax(scores, 1))).data);
}

/** The weighted mean of each centre's rows. A centre with none stays where it is. */
export function movedCentres(
  centres: Matrix,
  rows: Matrix,
  owners: Int32Array,
  weights?: Float32Array,
): Matrix {
  const sums = zeros(centres.rows, centres.columns);
  const totals = new Float64Array(centres.rows);
  owners.forEach((owner, row) => {
    const [sum, values, weight] = [rowOf(sums, owner), rowOf(rows, row), weights?.[row] ?? 1];
    for (let i = 0; i < sum.length; i++) sum[i] += weight * values[i];
    totals[owner] += weight;
  });
  const data = sums.data.map((sum, i) => {
    const total = totals[Math.floor(i / centres.columns)];
    return total > 0 ? sum / total : centres.data[i];
  });
  return { ...centres, data };
}
