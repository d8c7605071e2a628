import { quantile } from 'd3-array';
import { columnMeans, directionsOf, perRow, takeRows, type Matrix } from '../compute/matrix';
import { sampleOf, seeded } from '../compute/random';
import { LARGEST_DISTANCE, pairDistances } from '../learning/geometry/directions';
import type { Selection } from './strategy';

/** What counts as near. Distances are those of `learning/directions`. */
export interface Scales {
  centre: Float32Array;
  /** How far one item can stand for another: a low quantile of the distance between nearest neighbours. */
  width: number;
  /** The least such distance. */
  closest: number;
  /** Items closer than this are copies of one image. */
  copyDistance: number;
}

/** With fewer labels, a sample of the pool takes their place. */
const FEWEST_LANDMARKS = 20;
const MOST_LANDMARKS = 600;
const WIDTH_QUANTILE = 0.2;
/** Below this, a distance is that of a copy, or rounding. */
const LEAST_DISTANCE = 1e-3;
const COPY_SHARE_OF_WIDTH = 0.2;
const LARGEST_COPY_DISTANCE = 0.1;

/** They come from the labels, since a large group of copies would drag the pool's to itself. */
export async function scalesOf({ pool, labeled, seed }: Selection): Promise<Scales> {
  return scalesAmong(await (labeled.targets.length >= FEWEST_LANDMARKS ? labeled : pool).features(), seed);
}

export async function scalesAmong(source: Matrix, seed: number, givenCentre?: Float32Array): Promise<Scales> {
  const landmarks = takeRows(source, sampleOf(source.rows, MOST_LANDMARKS, seeded(seed, 'landmarks')));
  const centre = givenCentre ?? columnMeans(landmarks);

  const spacings = perRow(await pairDistances(directionsOf(landmarks, centre)), (distances) =>
    distances.reduce(
      (least, distance) => (distance > LEAST_DISTANCE ? Math.min(least, distance) : least),
      LARGEST_DISTANCE,
    ),
  );
  const [closest = 1, width = 1] = [quantile(spacings, 0), quantile(spacings, WIDTH_QUANTILE)];
  return {
    centre,
    width,
    closest,
    copyDistance: Math.min(LARGEST_COPY_DISTANCE, COPY_SHARE_OF_WIDTH * width),
  };
}
