import { range } from 'd3-array';
import { columnMeans, directionsOf, perRow, weightedMean } from '../../../main/compute/matrix';
import { sampleOf, seeded } from '../../../main/compute/random';
import type { Regions } from '../../../main/compute/regions';
import { nearestAmong } from '../../../main/learning/geometry/directions';
import { gaussian } from '../../../main/selection/coverage/coverage';
import type { NumberedBox } from '../../../main/selection/strategy';
import { beliefsOf, fitRegionHead } from './region-head';

const MOST_LABELED = 40_000;

/** For each class, the mean likeness of the pool's regions that seem to be of it to the nearest labeled region. Null if none does. */
export async function classCoverage(
  { pool, labeled }: Record<'pool' | 'labeled', Regions>,
  boxes: NumberedBox[][],
  classCount: number,
): Promise<(number | null)[]> {
  const features = pool.features(range(pool.size));
  const beliefs = await beliefsOf(await fitRegionHead(labeled, boxes, classCount), features);
  const centre = columnMeans(features);
  const known = labeled.features(sampleOf(labeled.size, MOST_LABELED, seeded(0, 'labeled regions')));
  const likenesses = (await nearestAmong(features, centre, directionsOf(known, centre))).distances.map(
    gaussian(1),
  );
  return range(classCount).map((label) => {
    const weights = perRow(beliefs, (row) => row[label]);
    return weights.some(Boolean) ? weightedMean(likenesses, weights) : null;
  });
}
