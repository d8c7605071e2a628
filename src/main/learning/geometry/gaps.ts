import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { columnMeans, perRow, squaredDistance, type Matrix } from '../../compute/matrix';
import { mapTiles, toTensor, withTensors } from '../../compute/tensors';

/** The squared distance from each row of the features to the nearest of `covered`. */
export async function squaredGaps(
  features: Matrix,
  covered: Matrix,
  advance: Advance,
): Promise<Float32Array> {
  // Centred, since the difference of large products would be mostly rounding.
  const centre = columnMeans(covered);
  const energies = perRow(covered, (row) => squaredDistance(row, centre));
  const { data } = await withTensors(
    () => tf.transpose(tf.mul(tf.sub(toTensor(covered), centre), -2)),
    (others) =>
      mapTiles(
        features,
        1,
        (tile) => {
          const centred = tf.sub(tile, centre);
          return tf.relu(
            tf.add(tf.min(tf.add(tf.matMul(centred, others), energies), 1), tf.sum(tf.square(centred), 1)),
          );
        },
        advance,
      ),
  );
  return data;
}
