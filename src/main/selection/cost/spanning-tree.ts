/** A minimum spanning tree over points numbered from 0. Each edge takes three places: two points, and a weight. */
export type Tree = Int32Array;

export const SINGLE_POINT: Tree = new Int32Array(0);

export function treeWeight(tree: Tree): number {
  let weight = 0;
  for (let edge = 0; edge < tree.length; edge += 3) weight += tree[edge + 2];
  return weight;
}

/** The tree with one more point, in linear time (Chin, Houck 1978). It may weigh less than before. */
export function withPoint(tree: Tree, weightTo: (point: number) => number): Tree {
  const added = tree.length / 3 + 1;
  const edges = new Int32Array(tree.length + 3 * added);
  edges.set(tree);
  // For each point, the heaviest edge on its way to the new one: the only edge there that may yet be dropped.
  const heaviest = new Int32Array(added);
  for (let point = 0; point < added; point++) {
    const edge = (heaviest[point] = tree.length + 3 * point);
    edges[edge] = point;
    edges[edge + 1] = added;
    edges[edge + 2] = weightTo(point);
  }

  const grown = new Int32Array(3 * added);
  let filled = 0;
  const keep = (edge: number): void => {
    for (let part = 0; part < 3; part++) grown[filled++] = edges[edge + part];
  };
  // An old edge closes a cycle through the new point. Of three candidates, the heaviest goes.
  const root = peelLeaves(tree, (leaf, parent, edge) => {
    const isLighter = edges[edge + 2] < edges[heaviest[leaf] + 2];
    keep(isLighter ? edge : heaviest[leaf]);
    const other = isLighter ? heaviest[leaf] : edge;
    if (edges[other + 2] < edges[heaviest[parent] + 2]) heaviest[parent] = other;
  });
  keep(heaviest[root]);
  return grown;
}

/** Visits every edge, each after all those beyond it, and returns the point that is left. */
function peelLeaves(tree: Tree, visit: (leaf: number, parent: number, edge: number) => void): number {
  const degrees = new Int32Array(tree.length / 3 + 1);
  // The exclusive or of a point's edges names the last one, once the others are gone.
  const remaining = new Int32Array(degrees.length);
  const count = (edge: number, change: number): void => {
    for (let end = edge; end < edge + 2; end++) {
      degrees[tree[end]] += change;
      remaining[tree[end]] ^= edge;
    }
  };
  for (let edge = 0; edge < tree.length; edge += 3) count(edge, 1);

  let last = 0;
  for (let start = 0; start < degrees.length; start++) {
    for (let leaf = start; degrees[leaf] === 1; leaf = last) {
      const edge = remaining[leaf];
      last = tree[edge] === leaf ? tree[edge + 1] : tree[edge];
      count(edge, -1);
      visit(leaf, last, edge);
    }
  }
  return last;
}
