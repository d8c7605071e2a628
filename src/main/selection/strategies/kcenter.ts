// Sener, Savarese 2018, "Active Learning for Convolutional Neural Networks: A Core-Set Approach".
import * as tf from '@tensorflow/tfjs';
import FlatQueue from 'flatqueue';
import type { Advance } from '../../common/work';
import { columnMeans, fromRows, perRow, rowOf, squaredDistance, type Matrix } from '../../compute/matrix';
import { mapTiles, toTensor, withTensors } from '../../compute/tensors';
import { coveredFeatures } from '../labels';
import { NearestPick } from '../nearest-pick';
import type { Pick, Strategy } from '../strategy';

/** Always the item farthest from all that is covered. With nothing covered, it starts far from the mean. */
export const kCenter: Strategy = {
  async prepare(selection) {
    const { pool, work } = selection;
    const features = await pool.features();
    const covered = await coveredFeatures(selection);
    const start = covered.rows > 0 ? covered : fromRows([columnMeans(features)]);
    const gaps = await squaredGaps(features, start, work.stage('Comparing with the labels', pool.size));
    return farthestFirst(
      new NearestPick(gaps, (a, b, enough) =>
        squaredDistance(rowOf(features, a), rowOf(features, b), enough),
      ),
    );
  },
};

function* farthestFirst(nearest: NearestPick): Generator<Pick> {
  const queue = new FlatQueue<number>();
  nearest.bounds.forEach((bound, item) => queue.push(item, -bound));
  for (let item = queue.pop(); item !== undefined; item = queue.pop()) {
    const rival = -(queue.peekValue() ?? 0);
    const distance = nearest.refresh(item, rival);
    if (distance < rival) {
      queue.push(item, -distance);
    } else {
      nearest.add(item);
      yield { index: item, gain: Math.sqrt(distance) };
    }
  }
}

async function squaredGaps(features: Matrix, covered: Matrix, advance: Advance): Promise<Float32Array> {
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
