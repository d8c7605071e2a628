import { median, pairs, range } from 'd3-array';
import type { Work } from '../../common/control/work';
import { rowOf, squaredDistance, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded, shuffled } from '../../compute/random';
import { coordinatesOf, fitPrincipalComponents } from '../../learning/geometry/principal-components';

/** Few, since a batch's tree compares every two of its items. */
const DIMENSIONS = 32;
const SAMPLE_SIZE = 2000;

/** Places the items for the effort model, so that the median distance between two is 1. */
export async function effortPositions(features: Matrix, work: Work): Promise<Float32Array[]> {
  // Not the ranking's seed, which must not change what a batch costs.
  const random = seeded(0, 'effort');
  const sample = shuffled(sampleOf(features.rows, SAMPLE_SIZE, random), random);
  const components = await fitPrincipalComponents(takeRows(features, sample), DIMENSIONS, random);
  const coordinates = await coordinatesOf(
    components,
    features,
    work.stage('Estimating effort', features.rows),
  );
  const unit =
    Math.sqrt(
      median(pairs(sample, (a, b) => squaredDistance(rowOf(coordinates, a), rowOf(coordinates, b)))) ?? 0,
    ) || 1;
  const positions = { ...coordinates, data: coordinates.data.map((value) => value / unit) };
  return range(features.rows).map((row) => rowOf(positions, row));
}
