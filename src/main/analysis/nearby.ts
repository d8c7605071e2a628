// Questions about a few rows, quick enough to answer while the user waits.
import FlatQueue from 'flatqueue';
import { range, sort } from 'd3-array';
import { rowOf, squaredDistance, type Matrix } from '../compute/matrix';

/** The candidates that are nearest to any of the targets, the nearest first. */
export function nearestRows(
  coordinates: Matrix,
  targets: number[],
  candidates: Iterable<number>,
  most: number,
): number[] {
  const points = targets.map((target) => rowOf(coordinates, target));
  const farthestFirst = new FlatQueue<number>();
  for (const row of candidates) {
    const bar = farthestFirst.length < most ? Infinity : -(farthestFirst.peekValue() ?? 0);
    const values = rowOf(coordinates, row);
    const distance = points.reduce(
      (least, point) => Math.min(least, squaredDistance(values, point, least)),
      bar,
    );
    if (distance >= bar) continue;
    farthestFirst.push(row, -distance);
    if (farthestFirst.length > most) farthestFirst.pop();
  }
  return range(farthestFirst.length)
    .map(() => farthestFirst.pop() as number)
    .reverse();
}

/** The candidates that are nearer to `own` than to any of its rivals, the nearest first. */
export function territoryOf(
  coordinates: Matrix,
  own: number,
  rivals: number[],
  candidates: Iterable<number>,
): number[] {
  const home = rowOf(coordinates, own);
  const distanceTo = (row: number): number => squaredDistance(home, rowOf(coordinates, row));
  // The rivals next to it rule out most rows.
  const points = sort(rivals, distanceTo).map((rival) => rowOf(coordinates, rival));
  const territory: number[] = [];
  for (const row of candidates) {
    const [values, distance] = [rowOf(coordinates, row), distanceTo(row)];
    if (points.every((point) => squaredDistance(values, point, distance) > distance)) territory.push(row);
  }
  return sort(territory, distanceTo);
}
