// Sener, Savarese 2018, "Active Learning for Convolutional Neural Networks: A Core-Set Approach".
import FlatQueue from 'flatqueue';
import { columnMeans, fromRows, rowOf, squaredDistance } from '../../compute/matrix';
import { squaredGaps } from '../../learning/geometry/gaps';
import { coveredFeatures } from '../labels';
import { NearestPick } from '../nearest-pick';
import type { Scored, Strategy } from '../strategy';

/** Always the item farthest from all that is covered. With nothing covered, it starts far from the mean. */
export const kCenter: Strategy = async (selection) => {
  const { pool, work } = selection;
  const features = await pool.features();
  const covered = await coveredFeatures(selection);
  const start = covered.rows > 0 ? covered : fromRows([columnMeans(features)]);
  const gaps = await squaredGaps(features, start, work.stage('Comparing with the labels', pool.size));
  return farthestFirst(
    new NearestPick(gaps, (a, b, enough) => squaredDistance(rowOf(features, a), rowOf(features, b), enough)),
  );
};

function* farthestFirst(nearest: NearestPick): Generator<Scored> {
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
