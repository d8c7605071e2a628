import { greatest, range, sort } from 'd3-array';
import { rowOf, squaredDistance, type Matrix } from '../../compute/matrix';

/** The rows, with like beside like. They are halved along their longest reach, again and again. */
export function similarOrder(features: Matrix): number[] {
  const between = (a: number, b: number): number => squaredDistance(rowOf(features, a), rowOf(features, b));
  const order: number[] = [];

  function add(rows: number[]): void {
    if (rows.length <= 1) return void order.push(...rows);
    const farthestFrom = (from: number): number => greatest(rows, (row) => between(from, row)) ?? from;
    // The far end is that from the last row so far, so that each half starts where the one before has ended.
    const end = farthestFrom(order.at(-1) ?? rows[0]);
    const start = farthestFrom(end);
    const along = sort(rows, (row) => between(row, start) - between(row, end));
    add(along.slice(0, along.length >> 1));
    add(along.slice(along.length >> 1));
  }
  add(range(features.rows));
  return order;
}
