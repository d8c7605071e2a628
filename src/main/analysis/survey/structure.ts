import { mean, min, quantile } from 'd3-array';
import type { Work } from '../../common/control/work';
import { rowOf, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded, type Random } from '../../compute/random';
import { LARGEST_DISTANCE } from '../../learning/geometry/directions';
import { kMeans, nearestCentres } from '../../learning/geometry/k-means';
import { principalDirections } from '../../learning/geometry/principal-directions';
import { similarCells } from '../../selection/coverage/cells';
import { findNeighbours, type Neighbours } from '../../selection/coverage/neighbours';
import { scalesAmong } from '../../selection/scales';
import { link, type Linkage } from './linkage';
import { pictureDistance, SAME_PICTURE, unitFor } from './same-picture';

/** How images lie among each other, which needs no label. */
export interface Structure {
  /** Their directions, in few columns. Squared distances are a little below those of `learning/directions`. */
  coordinates: Matrix;
  linkage: Linkage;
  /** The distance to the likeliest duplicate, on the linkage's scale. */
  spacing: Float32Array;
  /** The mean distance to the nearest few. */
  isolation: Float32Array;
  /** A coarse clustering. */
  regions: Int32Array;
  /** The thresholds that suit this pool. */
  usual: { nearDuplicates: number; outliers: number };
}

const COMPONENTS = 64;
const SAMPLE_SIZE = 4000;
const BLOCK_SIZE = 2000;
const NEIGHBOURS = 8;
/** Tukey's, in interquartile ranges. */
const OUTLIER_FENCE = 1.5;
const MOST_REGIONS = 24;
const K_MEANS_ROUNDS = 8;

/** `sketches` are those of the images, as unit vectors. A flat image's is zero. */
export async function studyStructure(
  features: Matrix,
  sketches: Matrix | undefined,
  seed: number,
  work: Work,
): Promise<Structure> {
  const random = seeded(seed, 'structure');
  const { centre, width, copyDistance } = await scalesAmong(features, seed);
  const sample = sampleOf(features.rows, SAMPLE_SIZE, random);
  const advance = work.stage('Summarising the images', features.rows);
  const coordinates = await principalDirections({ features, centre }, sample, COMPONENTS, random, advance);

  const space = {
    features,
    centre,
    copyDistance,
    gaps: new Float32Array(features.rows).fill(LARGEST_DISTANCE),
  };
  const cells = await similarCells(space, BLOCK_SIZE, random, work);
  // One more, since an image is its own nearest.
  const neighbours = await findNeighbours(space, cells, work, { most: NEIGHBOURS + 1 });
  const isolation = summarised(neighbours, mean);
  if (sketches) weighBySketches(neighbours, sketches, unitFor(width));

  const [lower = 0, upper = 0] = [0.25, 0.75].map((share) => quantile(isolation, share));
  return {
    coordinates,
    linkage: link(neighbours),
    spacing: summarised(neighbours, min),
    isolation,
    regions: await regionsOf(coordinates, takeRows(coordinates, sample), random),
    usual: {
      nearDuplicates: sketches ? SAME_PICTURE : copyDistance,
      outliers: upper + OUTLIER_FENCE * (upper - lower),
    },
  };
}

/** One value for each row, from its distances to the others. */
function summarised(
  neighbours: Neighbours,
  summary: (distances: number[]) => number | undefined,
): Float32Array {
  return neighbours.copies.map(
    (_, row) =>
      summary(neighbours.of(row).flatMap(({ item, distance }) => (item === row ? [] : distance))) ?? NaN,
  );
}

function weighBySketches({ items, distances, most }: Neighbours, sketches: Matrix, unit: number): void {
  items.forEach((other, pair) => {
    if (other < 0) return;
    distances[pair] = pictureDistance(
      distances[pair] / unit,
      rowOf(sketches, Math.floor(pair / most)),
      rowOf(sketches, other),
    );
    if (distances[pair] === Infinity) items[pair] = -1;
  });
}

async function regionsOf(coordinates: Matrix, sample: Matrix, random: Random): Promise<Int32Array> {
  const count = Math.min(MOST_REGIONS, Math.ceil(Math.sqrt(sample.rows) / 3));
  const starts = takeRows(sample, sampleOf(sample.rows, count, random));
  return nearestCentres(coordinates, await kMeans(sample, starts, { rounds: K_MEANS_ROUNDS }));
}
