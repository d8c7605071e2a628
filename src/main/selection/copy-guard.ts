import { range, sort } from 'd3-array';
import { columnMeans, sliceRows, squaredDistance, valuesAt, type Matrix } from '../compute/matrix';
import { directionsOf } from '../learning/directions';
import type { Scales } from './scales';

const SAMPLE_SIZE = 200;

/**
 * Returns a test that passes a row of the pool unless it is a near-copy of one that passed before, or of a
 * covered one. Each is compared with them all, so copies are caught whichever blocks they fell into.
 */
export function copyGuard(
  features: Matrix,
  { centre, copyDistance }: Pick<Scales, 'centre' | 'copyDistance'>,
  covered?: Matrix,
): (item: number) => boolean {
  // With the liveliest columns first, a few of them tell most pairs apart.
  const sample = directionsOf(sliceRows(features, 0, SAMPLE_SIZE), centre);
  const energies = columnMeans({ ...sample, data: sample.data.map((value) => value * value) });
  const columns = sort(range(features.columns), (column) => -energies[column]);
  const directionOf = (rows: Matrix, row: number): Float32Array =>
    valuesAt(directionsOf(rows, centre, [row]).data, columns);

  const passed = covered ? range(covered.rows).map((row) => directionOf(covered, row)) : [];
  return (item) => {
    const direction = directionOf(features, item);
    if (passed.some((other) => squaredDistance(direction, other, copyDistance) < copyDistance)) return false;
    passed.push(direction);
    return true;
  };
}
