import { maxIndex, range } from 'd3-array';
import {
  addTo,
  columnMeans,
  fromRows,
  perRow,
  rowOf,
  squaredDistance,
  zeros,
  type Matrix,
} from '../../compute/matrix';
import { packRegions, REGIONS_PER_IMAGE } from '../../compute/regions';

const ROUNDS = 5;

/** k-means on one image's patch tokens. It starts from the most unlike ones, so that a small object gets a region too. */
export function findRegions(patches: Matrix): Uint8Array {
  const starts = [columnMeans(patches)];
  let gaps: Float32Array = new Float32Array(patches.rows).fill(Infinity);
  while (starts.length < REGIONS_PER_IMAGE) {
    const last = starts[starts.length - 1];
    gaps = perRow(patches, (patch, row) => Math.min(gaps[row], squaredDistance(patch, last, gaps[row])));
    starts.push(rowOf(patches, maxIndex(gaps)));
  }

  let means = fromRows(starts);
  const owners = new Uint8Array(patches.rows);
  for (let round = 0; round < ROUNDS; round++) {
    const [sums, sizes] = [zeros(means.rows, means.columns), new Int32Array(means.rows)];
    for (const row of range(patches.rows)) {
      owners[row] = nearestTo(rowOf(patches, row), means, owners[row]);
      addTo(rowOf(sums, owners[row]), rowOf(patches, row));
      sizes[owners[row]]++;
    }
    means = fromRows(
      range(means.rows).map((region) =>
        sizes[region] > 0 ? rowOf(sums, region).map((sum) => sum / sizes[region]) : rowOf(means, region),
      ),
    );
  }
  return packRegions(means, owners);
}

function nearestTo(patch: Float32Array, means: Matrix, likeliest: number): number {
  let [nearest, least] = [likeliest, squaredDistance(patch, rowOf(means, likeliest))];
  for (let region = 0; region < means.rows; region++) {
    const distance = region === likeliest ? least : squaredDistance(patch, rowOf(means, region), least);
    if (distance < least) [nearest, least] = [region, distance];
  }
  return nearest;
}
