import { range } from 'd3-array';
import type { Work } from '../../common/control/work';
import { directionsOf, rowOf, type Matrix } from '../../compute/matrix';
import { nearestAmong } from '../../learning/geometry/directions';
import { scalesAmong } from '../../selection/scales';
import { sketchDirections, type ImageFacts } from './image-scores';
import { pictureDistance, SAME_PICTURE, unitFor } from './same-picture';

interface Side {
  features: Matrix;
  /** Rows of imported features have none. */
  facts?: (rows: number[]) => Promise<ImageFacts[]>;
}

/** The rows of the pool that the survey would call near duplicates of a settled row. */
export async function findRepeats(
  pool: Side,
  settled: Side,
  threshold: number | undefined,
  work: Work,
): Promise<number[]> {
  const { centre, width, copyDistance } = await scalesAmong(pool.features, 0);
  const { rows } = pool.features;
  const nearest = await nearestAmong(pool.features, centre, directionsOf(settled.features, centre), {
    withPlaces: true,
    advance: work.stage('Looking for duplicates of what is labeled or sent', rows),
  });
  const near = (reach: number): number[] => range(rows).filter((row) => nearest.distances[row] < reach);
  if (!pool.facts || !settled.facts) return near(threshold ?? copyDistance);

  // Farther ones would need sketches that are all but equal.
  const unit = unitFor(width);
  const suspects = near(unit);
  if (suspects.length === 0) return [];
  const own = sketchDirections(await pool.facts(suspects));
  const others = sketchDirections(await settled.facts(range(settled.features.rows)));
  return suspects.filter(
    (row, place) =>
      pictureDistance(nearest.distances[row] / unit, rowOf(own, place), rowOf(others, nearest.places[row])) <
      (threshold ?? SAME_PICTURE),
  );
}
