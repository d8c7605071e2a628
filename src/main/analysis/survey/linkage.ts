// Single linkage in Sibson's pointer form, from which the groups at any threshold are read in one pass.
import { DisjointSets } from '../../common/collections/disjoint-sets';
import type { Neighbours } from '../../selection/coverage/neighbours';

export interface Linkage {
  /** For each row, an earlier one whose group it joins. */
  parents: Int32Array;
  /** The distance at which it does. */
  heights: Float32Array;
}

/** Kruskal's algorithm, on the pairs of neighbours. */
export function link({ items, distances, most }: Neighbours): Linkage {
  const size = items.length / most;
  const parents = new Int32Array(size).map((_, row) => row);
  const heights = new Float32Array(size).fill(Infinity);
  const sets = new DisjointSets(size);

  const pairs = items.map((_, pair) => pair).filter((pair) => items[pair] >= 0);
  for (const pair of pairs.sort((a, b) => distances[a] - distances[b])) {
    const ends = [sets.leaderOf(Math.floor(pair / most)), sets.leaderOf(items[pair])];
    const [earlier, later] = [Math.min(...ends), Math.max(...ends)];
    if (earlier === later) continue;
    sets.join(earlier, later);
    parents[later] = earlier;
    heights[later] = Math.max(0, distances[pair]);
  }
  return { parents, heights };
}

/** For each row, the first of its group. */
export function groupsAt({ parents, heights }: Linkage, threshold: number): Int32Array {
  const groups = new Int32Array(parents.length);
  for (let row = 0; row < groups.length; row++)
    groups[row] = heights[row] < threshold ? groups[parents[row]] : row;
  return groups;
}
