import { range, cumsum, bisectRight } from 'd3-array';
import { type Matrix, rowOf, squaredDistance } from '../../compute/matrix';
import { type Random, integerBelow } from '../../compute/random';

/**
 * Draws rows, each with a chance that grows with its squared distance from those drawn (Arthur, Vassilvitskii 2007).
 * So a pool of mostly empty frames still gives a sample with its animals in it.
 */
export function spreadSample(rows: Matrix, size: number, random: Random): number[] {
  if (rows.rows <= size) return range(rows.rows);
  const gaps = new Float64Array(rows.rows).fill(Infinity);
  const drawn = [integerBelow(rows.rows, random)];
  while (drawn.length < size) {
    const last = rowOf(rows, drawn[drawn.length - 1]);
    for (let row = 0; row < rows.rows; row++)
      gaps[row] = Math.min(gaps[row], squaredDistance(rowOf(rows, row), last, gaps[row]));
    const running = cumsum(gaps);
    if (running[rows.rows - 1] === 0) break;
    drawn.push(bisectRight(running, random() * running[rows.rows - 1]));
  }
  return drawn;
}
