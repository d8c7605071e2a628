import { range, sum } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import type { Work } from '../../common/control/work';
import { directionsOf, rowOf } from '../../compute/matrix';
import { withCosinesTo } from '../../learning/geometry/directions';
import type { Cell } from './cells';
import type { Space } from './space';

/** For each item, the few that would cover it best, and better than it is covered already. */
export class Neighbours {
  /** `most` places for each item. Those that are unused hold −1. */
  readonly items: Int32Array;
  /** Each item's places are a heap, with the farthest first. */
  readonly distances: Float32Array;
  /** How many copies each item has in the pool, itself included. */
  readonly copies: Float32Array;

  constructor(
    gaps: Float32Array,
    readonly most: number,
    private readonly copyDistance: number,
  ) {
    this.items = new Int32Array(gaps.length * most).fill(-1);
    this.distances = new Float32Array(gaps.length * most);
    this.copies = new Float32Array(gaps.length);
    gaps.forEach((gap, item) => this.distances.fill(gap, item * most, (item + 1) * most));
  }

  /** The nearest first. */
  of(item: number): { item: number; distance: number }[] {
    return range(item * this.most, (item + 1) * this.most)
      .filter((place) => this.items[place] >= 0)
      .map((place) => ({ item: this.items[place], distance: Math.max(0, this.distances[place]) }))
      .sort((a, b) => a.distance - b.distance);
  }

  /** Offers an item some candidates, with their cosines to it. This loop is most of the time that the CPU spends. */
  offer(item: number, cosines: Float32Array, candidates: number[]): void {
    const start = item * this.most;
    const { distances, copies, copyDistance } = this;
    const leastCosine = (): number => 1 - Math.max(copyDistance, distances[start]) / 2;
    for (
      let place = firstAbove(cosines, leastCosine(), 0);
      place < cosines.length;
      place = firstAbove(cosines, leastCosine(), place + 1)
    ) {
      const distance = 2 - 2 * cosines[place];
      if (distance < copyDistance) copies[item]++;
      if (distance < distances[start]) this.replaceFarthest(start, candidates[place], distance);
    }
  }

  private replaceFarthest(start: number, candidate: number, distance: number): void {
    const { items, distances, most } = this;
    let hole = start;
    for (let child = start + 1; child < start + most; child = 2 * hole - start + 1) {
      // As arithmetic, since a branch here would be guessed wrong half the time.
      if (child + 1 < start + most) child += Number(distances[child + 1] > distances[child]);
      if (distances[child] <= distance) break;
      distances[hole] = distances[child];
      items[hole] = items[child];
      hole = child;
    }
    distances[hole] = distance;
    items[hole] = candidate;
  }
}

/** A group of copies counts as one image. */
export function shareAmongCopies({ copies }: Neighbours): Float32Array {
  return copies.map((count) => 1 / Math.max(1, count));
}

function firstAbove(values: Float32Array, bar: number, from: number): number {
  let place = from;
  while (place < values.length && values[place] <= bar) place++;
  return place;
}

const NEIGHBOURS = 64;
const COSINES_AT_ONCE = 2 ** 20;

/** Compares each cell's members with its visitors. */
export async function findNeighbours(
  { features, centre, gaps, copyDistance }: Space,
  cells: Cell[],
  work: Work,
  { most = NEIGHBOURS } = {},
): Promise<Neighbours> {
  const neighbours = new Neighbours(gaps, Math.min(most, features.rows), copyDistance);
  const advance = work.stage(
    'Finding similar images',
    sum(cells, ({ visitors }) => visitors.length),
  );
  for (const { members, visitors } of cells) {
    await withCosinesTo(directionsOf(features, centre, members), async (cosinesOf) => {
      for (const items of chunksOf(visitors, Math.ceil(COSINES_AT_ONCE / members.length))) {
        const cosines = await cosinesOf(directionsOf(features, centre, items));
        items.forEach((item, place) => neighbours.offer(item, rowOf(cosines, place), members));
        await advance(items.length);
      }
    });
  }
  return neighbours;
}
