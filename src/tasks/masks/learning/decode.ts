// From the cells' outputs to masks, here and in an exported model. A test holds the two together.
import { range, sort, sum } from 'd3-array';
import type { GraphBuilder } from '../../../main/compute/graph-builder';
import { zeros, type Matrix } from '../../../main/compute/matrix';
import { PATCH_SIDE, type PatchGrid } from '../../../main/compute/patch-tokens';
import { masksIn, shapeOf, type PixelMap } from '../../../main/domain/labels/coverings';
import { BACKGROUND } from '../../../main/domain/labels/mask';
import type { Found, Output } from '../../../main/learning/patches/object-head';
import { PARTS } from './course';

/** In pixels. */
const PART_SIDE = PATCH_SIDE / PARTS;

/** An object for each class but the background. Its score is the head's mean chance over it. */
export function decodeMasks(names: string[], outputs: Matrix, grid: PatchGrid): Found {
  const logits = byParts(outputs, names.length, grid);
  const [winners, areas] = [new Uint16Array(logits.rows), new Float64Array(names.length)];
  const [chances, peaks] = [new Float64Array(names.length), new Float64Array(names.length)];
  for (let part = 0; part < logits.rows; part++) {
    const own = logits.data.subarray(part * names.length, (part + 1) * names.length);
    let [best, total] = [0, 0];
    for (let label = 1; label < own.length; label++) if (own[label] > own[best]) best = label;
    const odds = own.map((logit) => Math.exp(logit - own[best]));
    for (const value of odds) total += value;
    odds.forEach((value, label) => (peaks[label] = Math.max(peaks[label], value / total)));
    winners[part] = best;
    areas[best]++;
    chances[best] += 1 / total;
  }

  const objects = [...masksIn(classMapOf(logits, winners, grid))].flatMap(([label, mask]) =>
    names[label] === BACKGROUND
      ? []
      : { class: names[label], ...shapeOf(mask), score: areas[label] && chances[label] / areas[label] },
  );
  const things = range(names.length).filter((label) => names[label] !== BACKGROUND);
  const scores = sort(things, (label) => -peaks[label]).map((label): [string, number] => [
    names[label],
    peaks[label],
  ]);
  // As masks are compared, a class counts by the root of its area.
  const weight = sum(things, (label) => Math.sqrt(areas[label]));
  const sureness = sum(things, (label) => areas[label] && chances[label] / Math.sqrt(areas[label])) / weight;
  return { objects, scores, doubt: weight > 0 ? 1 - sureness : (scores.at(0)?.[1] ?? 0) };
}

/** A row for each part of a cell, row by row over the whole image. */
function byParts(outputs: Matrix, classes: number, { columns }: PatchGrid): Matrix {
  const parts = zeros(outputs.rows * PARTS ** 2, classes);
  for (let patch = 0; patch < outputs.rows; patch++)
    for (let down = 0; down < PARTS; down++) {
      const from = (patch * PARTS + down) * PARTS * classes;
      const to =
        ((Math.floor(patch / columns) * PARTS + down) * columns + (patch % columns)) * PARTS * classes;
      parts.data.set(outputs.data.subarray(from, from + PARTS * classes), to);
    }
  return parts;
}

/** Each pixel has the class whose score is highest when those of the four parts around it are blended. */
function classMapOf({ data, columns: classes }: Matrix, winners: Uint16Array, grid: PatchGrid): PixelMap {
  const [down, across] = [grid.rows, grid.columns].map((patches) =>
    range(patches * PATCH_SIDE).map((pixel) => {
      const place = Math.min(patches * PARTS - 1, Math.max(0, (pixel + 0.5) / PART_SIDE - 0.5));
      return { first: Math.floor(place), second: Math.ceil(place), share: place % 1 };
    }),
  );
  const [values, width] = [new Uint16Array(down.length * across.length), grid.columns * PARTS];
  let pixel = 0;
  for (const { first: above, second: below, share: low } of down)
    for (const { first: left, second: right, share: far } of across) {
      const a = above * width + left;
      const b = above * width + right;
      const c = below * width + left;
      const d = below * width + right;
      let best = winners[a];
      // A class that leads in all four leads in any blend of them.
      if (winners[b] !== best || winners[c] !== best || winners[d] !== best)
        for (let label = 0, highest = -Infinity; label < classes; label++) {
          const upper = data[a * classes + label] * (1 - far) + data[b * classes + label] * far;
          const lower = data[c * classes + label] * (1 - far) + data[d * classes + label] * far;
          const blended = upper * (1 - low) + lower * low;
          if (blended <= highest) continue;
          best = label;
          highest = blended;
        }
      values[pixel++] = best;
    }
  return { size: [down.length, across.length], values };
}

export function masksInGraph(
  names: string[],
  graph: GraphBuilder,
  { outputs, image }: Record<'outputs' | 'image', string>,
  { columns, rows }: PatchGrid,
): Output[] {
  const { op } = graph;
  const parts = graph.transpose(graph.reshape(outputs, [rows, columns, PARTS, PARTS, -1]), [4, 0, 2, 1, 3]);
  const logits = graph.reshape(parts, [1, names.length, rows * PARTS, columns * PARTS]);
  const pixels = graph.integers([1, names.length, rows * PATCH_SIDE, columns * PATCH_SIDE]);
  const best = op('ArgMax', [op('Resize', [logits, '', '', pixels], { mode: 'linear' })], { axis: 1 });
  const sides = graph.slice(op('Shape', [image]), 0, { to: 2 });
  const whole = op('Concat', [graph.integers([1, 1]), sides], { axis: 0 });
  const mask = op('Resize', [graph.asFloats(best), '', '', whole], { nearest_mode: 'round_prefer_ceil' });
  const value = graph.asIntegers(op('Reshape', [mask, sides]));
  return [{ name: 'mask', shape: ['height', 'width'], element: 'int64', value }];
}
