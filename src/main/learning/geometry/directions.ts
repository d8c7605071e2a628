// Items are compared by their direction from a centre. Their distance is 2 − 2·cosine, from 0 to 4.
import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { sliceRows, type Matrix } from '../../compute/matrix';
import { evaluate, mapTiles, toTensor, withTensors } from '../../compute/tensors';

export const LARGEST_DISTANCE = 4;
const OTHERS_AT_ONCE = 2048;

/** Transforms the cosines between the features' rows and the directions `others`, a tile of rows at a time. */
export function mapCosines(
  { features, centre, others }: { features: Matrix; centre: Float32Array; others: Matrix },
  columns: number,
  transform: (cosines: tf.Tensor) => tf.Tensor,
  advance?: Advance,
): Promise<Matrix> {
  const cosines = (tile: tf.Tensor, transposed: tf.Tensor): tf.Tensor => {
    const centred = tf.sub(tile, centre);
    const energies = tf.sum(tf.mul(centred, centred), 1, true);
    return tf.matMul(tf.mul(centred, tf.rsqrt(tf.add(energies, 1e-30))), transposed);
  };
  return withTensors(
    () => tf.transpose(toTensor(others)),
    (transposed) => mapTiles(features, columns, (tile) => transform(cosines(tile, transposed)), advance),
  );
}

/**
 * From each row of the features to the nearest of the directions `others`, or the largest distance if there are none.
 * Finding which one it is takes a second pass over the cosines, so `places` are zeros unless asked for.
 */
export async function nearestAmong(
  features: Matrix,
  centre: Float32Array,
  others: Matrix,
  { withPlaces, advance }: { withPlaces?: boolean; advance?: Advance } = {},
): Promise<{ distances: Float32Array; places: Int32Array }> {
  const distances = new Float32Array(features.rows).fill(LARGEST_DISTANCE);
  const places = new Int32Array(features.rows);
  const best = (cosines: tf.Tensor): tf.Tensor =>
    withPlaces
      ? tf.stack([tf.max(cosines, 1), tf.cast(tf.argMax(cosines, 1), 'float32')], 1)
      : tf.max(cosines, 1);
  for (let start = 0; start < others.rows; start += OTHERS_AT_ONCE) {
    const some = sliceRows(others, start, OTHERS_AT_ONCE);
    const { data, columns } = await mapCosines(
      { features, centre, others: some },
      withPlaces ? 2 : 1,
      best,
      advance && ((rows) => advance(start + some.rows === others.rows ? rows : 0)),
    );
    for (let row = 0; row < features.rows; row++) {
      const distance = Math.max(0, 2 - 2 * data[row * columns]);
      if (distance >= distances[row]) continue;
      distances[row] = distance;
      if (withPlaces) places[row] = start + data[row * columns + 1];
    }
  }
  return { distances, places };
}

/** Between every two of some directions. */
export function pairDistances(directions: Matrix): Promise<Matrix> {
  return evaluate(() => {
    const rows = toTensor(directions);
    return tf.relu(tf.sub(2, tf.mul(2, tf.matMul(rows, tf.transpose(rows)))));
  });
}

/** A Gaussian of the distance from each row of the features to each of the directions `others`. */
export function gaussianSimilarities(
  inputs: { features: Matrix; centre: Float32Array; others: Matrix },
  width: number,
  advance?: Advance,
): Promise<Matrix> {
  return mapCosines(inputs, inputs.others.rows, (cosines) => gaussianOf(cosines, width), advance);
}

export function gaussianOf(cosines: tf.Tensor, width: number): tf.Tensor {
  return tf.exp(tf.mul(tf.minimum(tf.sub(cosines, 1), 0), 2 / width));
}

/** Lends `use` a function that gives the cosines of any directions to these, which stay on the device meanwhile. */
export function withCosinesTo(
  others: Matrix,
  use: (cosinesOf: (directions: Matrix) => Promise<Matrix>) => Promise<void>,
): Promise<void> {
  return withTensors(
    () => tf.transpose(toTensor(others)),
    (transposed) => use((directions) => evaluate(() => tf.matMul(toTensor(directions), transposed))),
  );
}
