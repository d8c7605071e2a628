import { maxIndex, range } from 'd3-array';
import {
  columnMeans,
  fromRows,
  movedCentres,
  perRow,
  rowOf,
  squaredDistance,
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
    for (const row of range(patches.rows)) owners[row] = nearestTo(rowOf(patches, row), means, owners[row]);
    means = movedCentres(means, patches, owners);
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
