import { range, sort } from 'd3-array';
import type { Advance, Work } from '../../common/control/work';
import {
  columnMeans,
  dot,
  fromRows,
  perRow,
  rowOf,
  squaredDistance,
  takeRows,
  type Matrix,
} from '../../compute/matrix';
import { integerBelow, sampleOf, type Random } from '../../compute/random';
import { nearnessTo } from '../../learning/geometry/k-means';
import { principalDirections } from '../../learning/geometry/principal-directions';

/** A block of similar items, and the items that look for their neighbours in it. */
export interface Cell {
  members: number[];
  visitors: number[];
}

const DIMENSIONS = 32;
const SAMPLE_SIZE = 2000;
/** Smaller cells would not hold an item's neighbours. */
const SMALLEST_CELL = 128;
const SPLIT_SAMPLE_SIZE = 256;
const SPLIT_ROUNDS = 4;
const K_MEANS_ROUNDS = 2;
const CELLS_VISITED = 3;
/** An item is compared with this many cells around its own, which keeps the work linear in the pool. */
const CELLS_CONSIDERED = 64;

/**
 * Cuts the items into cells of a quarter to a half of `blockSize`. Each visits its own and the two next nearest,
 * and so meets about a block of others.
 */
export async function similarCells(
  { features, centre }: { features: Matrix; centre: Float32Array },
  blockSize: number,
  random: Random,
  work: Work,
): Promise<Cell[]> {
  const [items, size] = [range(features.rows), Math.max(SMALLEST_CELL, Math.ceil(blockSize / 2))];
  if (items.length <= CELLS_VISITED * size) return [{ members: items, visitors: items }];

  const advance = work.stage('Grouping similar images', (K_MEANS_ROUNDS + 3) * items.length);
  const sample = sampleOf(items.length, SAMPLE_SIZE, random);
  const points = await principalDirections({ features, centre }, sample, DIMENSIONS, random, advance);

  let groups: number[][] = [];
  for (const waiting = [items]; waiting.length > 0;) {
    const [group] = waiting.splice(-1);
    if (group.length > size) waiting.push(...halves(points, group, random));
    else groups.push(group);
    await advance(group.length > size ? 0 : group.length);
  }

  let cells: Cell[] = [];
  for (let round = 0; round <= K_MEANS_ROUNDS; round++) {
    cells = await regroup(points, groups, advance);
    groups = cells.map(({ members }) => members);
  }
  return cells.flatMap((cell) => (cell.members.length > 2 * size ? dealOut(cell, size) : cell));
}

/** Balanced 2-means: the line between two means is found on a sample, and the group is cut at its median. */
function halves(points: Matrix, group: number[], random: Random): number[][] {
  const cutAlong = (line: Float32Array, items: number[]): number[][] => {
    const heights = Float32Array.from(items, (item) => dot(rowOf(points, item), line));
    const rising = range(items.length)
      .sort((a, b) => heights[a] - heights[b])
      .map((place) => items[place]);
    return [rising.splice(0, items.length >> 1), rising];
  };
  const lineBetween = (sides: number[][]): Float32Array => {
    const [from, to] = sides.map((side) => columnMeans(takeRows(points, side)));
    return to.map((value, i) => value - from[i]);
  };
  const sample = sampleOf(group.length, SPLIT_SAMPLE_SIZE, random).map((place) => group[place]);
  let line = lineBetween(range(2).map(() => [group[integerBelow(group.length, random)]]));
  for (let round = 0; round < SPLIT_ROUNDS; round++) line = lineBetween(cutAlong(line, sample));
  return cutAlong(line, group);
}

/** A round of k-means. */
async function regroup(points: Matrix, groups: number[][], advance: Advance): Promise<Cell[]> {
  const centres = fromRows(groups.map((group) => columnMeans(takeRows(points, group))));
  const cells = groups.map((): Cell => ({ members: [], visitors: [] }));
  for (const [home, group] of groups.entries()) {
    const distances = perRow(centres, (other) => squaredDistance(other, rowOf(centres, home)));
    const around = sort(range(groups.length), (other) => distances[other]).slice(0, CELLS_CONSIDERED);
    const nearness = await nearnessTo(takeRows(points, group), takeRows(centres, around));
    group.forEach((item, place) => {
      const scores = rowOf(nearness, place);
      for (let visit = 0; visit < Math.min(CELLS_VISITED, around.length); visit++) {
        let best = 0;
        for (let other = 1; other < scores.length; other++) if (scores[other] > scores[best]) best = other;
        scores[best] = -Infinity;
        cells[around[best]].visitors.push(item);
        if (visit === 0) cells[around[best]].members.push(item);
      }
    });
    await advance(group.length);
  }
  return cells.filter(({ members }) => members.length > 0);
}

/** Copies of one image all land in one cell, however many they are. Each part gets a share of the visitors. */
function dealOut({ members, visitors }: Cell, size: number): Cell[] {
  const parts = range(Math.ceil(members.length / size)).map((): Cell => ({ members: [], visitors: [] }));
  const isMember = new Set(members);
  [...members, ...visitors.filter((item) => !isMember.has(item))].forEach((item, place) => {
    const part = parts[place % parts.length];
    part.visitors.push(item);
    if (place < members.length) part.members.push(item);
  });
  return parts;
}
