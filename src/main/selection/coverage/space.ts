import { quantile } from 'd3-array';
import { columnMeans, perRow, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { directionsOf, LARGEST_DISTANCE, nearestDistances, pairDistances } from '../../learning/directions';
import { coveredFeatures } from '../labels';
import type { Selection } from '../strategy';

/** The pool, seen from a centre. Distances are those of `learning/directions`. */
export interface Space {
  features: Matrix;
  centre: Float32Array;
  /** From each item to the nearest that is covered already. */
  gaps: Float32Array;
  /** Items closer than this are copies of one image. */
  copyDistance: number;
}

export interface Scales {
  /** How far one item can stand for another: a low quantile of the distance between nearest neighbours. */
  width: number;
  /** The least such distance. */
  closest: number;
}

/** With fewer labels, a sample of the pool takes their place. */
const FEWEST_LANDMARKS = 20;
const MOST_LANDMARKS = 600;
const WIDTH_QUANTILE = 0.2;
/** Below this, a distance is that of a copy, or rounding. */
const LEAST_DISTANCE = 1e-3;
const COPY_SHARE_OF_WIDTH = 0.2;
const LARGEST_COPY_DISTANCE = 0.1;

/** The centre and the scales come from the labels, since a large group of copies would drag the pool's to itself. */
export async function spaceOf(selection: Selection): Promise<Space & Scales> {
  const { pool, labeled, seed, work } = selection;
  const features = await pool.features();
  const source = labeled.classes.length >= FEWEST_LANDMARKS ? await labeled.features() : features;
  const landmarks = takeRows(source, sampleOf(source.rows, MOST_LANDMARKS, seeded(seed, 'landmarks')));
  const centre = columnMeans(landmarks);

  const spacings = perRow(await pairDistances(directionsOf(landmarks, centre)), (distances) =>
    distances.reduce(
      (least, distance) => (distance > LEAST_DISTANCE ? Math.min(least, distance) : least),
      LARGEST_DISTANCE,
    ),
  );
  const [closest = 1, width = 1] = [quantile(spacings, 0), quantile(spacings, WIDTH_QUANTILE)];
  const covered = directionsOf(await coveredFeatures(selection), centre);
  const gaps = await nearestDistances(
    features,
    centre,
    covered,
    work.stage('Comparing with the labels', pool.size),
  );
  return {
    features,
    centre,
    gaps,
    width,
    closest,
    copyDistance: Math.min(LARGEST_COPY_DISTANCE, COPY_SHARE_OF_WIDTH * width),
  };
}
