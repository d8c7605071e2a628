// From the cells' outputs to boxes, here and in an exported model. A test holds the two together.
import { max, maxIndex, range, rollups, sort, sum } from 'd3-array';
import type { GraphBuilder } from '../../../../main/compute/graph-builder';
import { rowOf, type Matrix } from '../../../../main/compute/matrix';
import { patchCount, type PatchGrid } from '../../../../main/compute/patch-tokens';
import { overlapOf, type Box } from '../../../../main/domain/labels/box';
import { LEAST_BOX_SCORE, type ScoredObject } from '../../../../main/domain/labels/prediction';
import type { Found, Output } from '../../../../main/learning/patches/object-head';
import { BEHIND } from './course';

/** Only so many of the surest cells are looked at, and no more boxes are given than COCO's scoring takes. */
const [MOST_CANDIDATES, MOST_BOXES] = [400, 100];
const LEAST_SCORE = 0.01;
/** Boxes that overlap more are of one object. */
const SAME_BOX = 0.35;

export function decodeBoxes(names: string[], outputs: Matrix, grid: PatchGrid): Found {
  const best = range(outputs.rows).map((patch) => {
    const logits = rowOf(outputs, patch).subarray(0, names.length);
    const label = maxIndex(logits);
    return { patch, class: names[label], score: 1 / (1 + Math.exp(-logits[label])) };
  });
  const candidates = sort(best, ({ score }) => -score)
    .slice(0, MOST_CANDIDATES)
    .map(({ patch, ...one }) => ({
      ...one,
      box: boxOf(rowOf(outputs, patch).subarray(names.length), patch, grid),
    }));

  const kept: ScoredObject[] = [];
  for (const one of candidates)
    if (
      kept.length < MOST_BOXES &&
      one.score > LEAST_SCORE &&
      !kept.some(({ box }) => overlapOf(box, one.box) > SAME_BOX)
    )
      kept.push(one);
  const objects = kept.map((one) => ({ ...one, box: votedBox(one.box, candidates) }));

  const scores = rollups(
    objects,
    (own) => max(own, ({ score }) => score) ?? 0,
    (object) => object.class,
  );
  return { objects, scores, doubt: doubtAbout(objects) };
}

function boxOf(logs: Float32Array, patch: number, { columns, rows }: PatchGrid): Box {
  const [left, top, right, bottom] = logs.map((log) => Math.exp(log) - BEHIND);
  const [x, y] = [(patch % columns) + 0.5, Math.floor(patch / columns) + 0.5];
  const [from, to] = [x - left, x + right].map((side) => withinImage(side / columns));
  const [above, below] = [y - top, y + bottom].map((side) => withinImage(side / rows));
  return { x: from, y: above, width: Math.max(0, to - from), height: Math.max(0, below - above) };
}

function withinImage(share: number): number {
  return Math.min(1, Math.max(0, share));
}

/** The mean of what the cells of one object say, each by its score and by how well it agrees (Gidaris, Komodakis 2015). */
function votedBox(box: Box, candidates: ScoredObject[]): Box {
  const votes = candidates.map((other) => other.score * overlapOf(box, other.box) ** 2);
  const total = sum(votes);
  const meanOf = (side: keyof Box): number =>
    sum(candidates, (other, place) => votes[place] * other.box[side]) / total;
  return total > 0
    ? { x: meanOf('x'), y: meanOf('y'), width: meanOf('width'), height: meanOf('height') }
    : box;
}

/** One less the F1 that it expects, if each score is its box's chance of being right. */
function doubtAbout(objects: ScoredObject[]): number {
  const given = objects.filter(({ score }) => score >= LEAST_BOX_SCORE);
  const expected = sum(objects, ({ score }) => score);
  return given.length > 0
    ? 1 - (2 * sum(given, ({ score }) => score)) / (given.length + expected)
    : 1 - Math.exp(-expected);
}

/** The boxes are in pixels of the image, as left, top, right and bottom. */
export function boxesInGraph(
  names: string[],
  graph: GraphBuilder,
  { outputs, image }: Record<'outputs' | 'image', string>,
  grid: PatchGrid,
): Output[] {
  const [{ op }, { columns, rows }] = [graph, grid];
  const numbers = (values: number[], dims?: number[]): string =>
    graph.floats(Float32Array.from(values), dims);
  const logits = graph.slice(outputs, 1, { to: names.length });
  const middles = range(patchCount(grid)).flatMap((patch) => {
    const middle = [(patch % columns) + 0.5, Math.floor(patch / columns) + 0.5];
    return [...middle, ...middle];
  });
  const reaches = op('Sub', [op('Exp', [graph.slice(outputs, 1, { from: names.length })]), BEHIND]);
  const sides = op('Add', [
    numbers(middles, [patchCount(grid), 4]),
    op('Mul', [reaches, numbers([-1, -1, 1, 1])]),
  ]);
  const clipped = op('Clip', [op('Div', [sides, numbers([columns, rows, columns, rows])]), 0, 1]);

  const best = op('Sigmoid', [op('ReduceMax', [logits], { axes: [1], keepdims: 0 })]);
  const most = graph.integers([Math.min(MOST_CANDIDATES, patchCount(grid))]);
  const [scores, patches] = graph.opWithOutputs(2, 'TopK', [best, most], {});
  const startOf = (boxes: string): string => graph.slice(boxes, -1, { to: 2 });
  const endOf = (boxes: string): string => graph.slice(boxes, -1, { from: 2 });
  const areaOf = (from: string, to: string): string =>
    op('ReduceProd', [op('Relu', [op('Sub', [to, from])])], { axes: [-1], keepdims: 0 });
  const drawn = op('Gather', [clipped, patches]);
  const candidates = op('Concat', [startOf(drawn), op('Max', [startOf(drawn), endOf(drawn)])], { axis: 1 });
  const chosen = op('NonMaxSuppression', [
    graph.reshape(candidates, [1, -1, 4]),
    graph.reshape(scores, [1, 1, -1]),
    graph.integers([MOST_BOXES]),
    numbers([SAME_BOX]),
    numbers([LEAST_SCORE]),
  ]);
  const kept = op('Squeeze', [graph.slice(chosen, 1, { from: 2 }), graph.integers([1])]);

  const own = op('Unsqueeze', [op('Gather', [candidates, kept]), graph.integers([1])]);
  const shared = areaOf(
    op('Max', [startOf(own), startOf(candidates)]),
    op('Min', [endOf(own), endOf(candidates)]),
  );
  const areas = [own, candidates].map((boxes) => areaOf(startOf(boxes), endOf(boxes)));
  const overlaps = op('Div', [shared, op('Max', [op('Sub', [op('Add', areas), shared]), 1e-12])]);
  const votes = op('Mul', [op('Mul', [overlaps, overlaps]), scores]);
  const total = op('Max', [op('MatMul', [votes, op('Add', [op('Mul', [candidates, 0]), 1])]), 1e-12]);
  const pixels = graph.asFloats(op('Gather', [op('Shape', [image]), graph.integers([1, 0, 1, 0])]));
  const classes = op('Gather', [
    op('ArgMax', [logits], { axis: 1, keepdims: 0 }),
    op('Gather', [patches, kept]),
  ]);
  return [
    {
      name: 'boxes',
      shape: ['objects', 4],
      value: op('Mul', [op('Div', [op('MatMul', [votes, candidates]), total]), pixels]),
    },
    { name: 'scores', shape: ['objects'], value: op('Gather', [scores, kept]) },
    {
      name: 'labels',
      shape: ['objects'],
      element: 'text',
      value: op('Gather', [graph.texts(names), classes]),
    },
  ];
}
