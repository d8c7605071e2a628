// Questions about a few rows, quick enough to answer while the user waits.
import FlatQueue from 'flatqueue';
import { range, sort } from 'd3-array';
import type { Matrix } from '../../compute/matrix';

/** `squaredDistance` between two rows, without the views that would cost more than the arithmetic. */
function apart({ columns, data }: Matrix, a: number, b: number, enough = Infinity): number {
  let sum = 0;
  for (let i = a * columns, j = b * columns, end = i + columns; i < end && sum <= enough; i++, j++) {
    const difference = data[i] - data[j];
    sum += difference * difference;
  }
  return sum;
}

/** The candidates that are nearest to any of the targets, the nearest first. */
export function nearestRows(
  coordinates: Matrix,
  targets: number[],
  candidates: Iterable<number>,
  most: number,
): number[] {
  const farthestFirst = new FlatQueue<number>();
  for (const row of candidates) {
    const bar = farthestFirst.length < most ? Infinity : -(farthestFirst.peekValue() ?? 0);
    let distance = bar;
    for (const target of targets) distance = Math.min(distance, apart(coordinates, row, target, distance));
    if (distance >= bar) continue;
    farthestFirst.push(row, -distance);
    if (farthestFirst.length > most) farthestFirst.pop();
  }
  return range(farthestFirst.length)
    .map(() => farthestFirst.pop() as number)
    .reverse();
}

/** The rows that are nearer to `own` than to any of its rivals, the nearest first. It is one of them. */
export function territoryOf(coordinates: Matrix, own: number, rivals: number[]): number[] {
  const toOwn = (row: number): number => apart(coordinates, own, row);
  // A rival that has ruled out a row is likely to rule out more, so it moves forward.
  const order = sort(rivals, toOwn);
  const territory: number[] = [];
  for (let row = 0; row < coordinates.rows; row++) {
    const distance = toOwn(row);
    let place = 0;
    while (place < order.length && apart(coordinates, row, order[place], distance) > distance) place++;
    if (place === order.length) territory.push(row);
    else if (place > 0) [order[place], order[place >> 1]] = [order[place >> 1], order[place]];
  }
  return sort(territory, toOwn);
}
