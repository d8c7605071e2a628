import { range, sort } from 'd3-array';
import {
  columnMeans,
  directionsOf,
  sliceRows,
  squaredDistance,
  valuesAt,
  type Matrix,
} from '../../compute/matrix';
import { integerBelow, normals, seeded } from '../../compute/random';
import type { Scales } from '../scales';

const SAMPLE_SIZE = 200;
/** So many tables of so many bits bring together 99% of pairs at the largest copy distance, and all that are much closer. */
const HASH = { tables: 24, bits: 16, columnsPerBit: 12 };

/**
 * Returns a test that passes a row of the pool unless it is a near-copy of one that passed before, or of a
 * covered one. Copies are caught whichever blocks they fell into: a row is compared with all that lie on the same
 * sides of some random planes (Charikar 2002).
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

  const keysOf = hasher(features.columns);
  const buckets = new Map<number, Float32Array[]>();
  function remember(direction: Float32Array, keys = keysOf(direction)): void {
    for (const key of keys) if (!buckets.get(key)?.push(direction)) buckets.set(key, [direction]);
  }

  for (let row = 0; covered && row < covered.rows; row++) remember(directionOf(covered, row));
  return (item) => {
    const direction = directionOf(features, item);
    const keys = keysOf(direction);
    const isCopy = (other: Float32Array): boolean =>
      squaredDistance(direction, other, copyDistance) < copyDistance;
    if (keys.some((key) => buckets.get(key)?.some(isCopy))) return false;
    remember(direction, keys);
    return true;
  };
}

/** Gives a key for each table. The planes are always the same, since they only say where to look. */
function hasher(width: number): (direction: Float32Array) => number[] {
  const { tables, bits, columnsPerBit } = HASH;
  const random = seeded(0, 'copy guard');
  const slopes = normals(tables * bits * columnsPerBit, 1, random);
  const columns = Uint32Array.from(slopes, () => integerBelow(width, random));
  return (direction) =>
    range(tables).map((table) => {
      let key = table;
      for (let bit = 0, term = table * bits * columnsPerBit; bit < bits; bit++) {
        let height = 0;
        for (const end = term + columnsPerBit; term < end; term++)
          height += slopes[term] * direction[columns[term]];
        key = (key << 1) | Number(height > 0);
      }
      return key;
    });
}
