// The pixels that objects cover, whether they were given as masks or as outlines.
import { sort } from 'd3-array';
import { cornersOf, type Box, type LabeledObject } from './box';
import type { Mask, MaskSize } from './mask';
import {
  areaOf,
  boundsOfMask,
  combined,
  edgesOf,
  maskOf,
  resampled,
  sortedEdges,
  transposed,
  type Edges,
} from './run-lengths';

export type Shape = Pick<LabeledObject, 'box' | 'outline' | 'mask'>;

/** A value for each pixel, row by row. */
export interface PixelMap<Values = Uint8Array | Uint16Array | Uint32Array> {
  size: MaskSize;
  values: Values;
}

/** More than a box. */
export function isOutlined({ outline, mask }: Shape): boolean {
  return Boolean(outline ?? mask);
}

/** With the same proportions. */
export function noLargerThan(side: number, size: MaskSize): MaskSize {
  const scale = Math.min(1, side / Math.max(...size));
  return [Math.max(1, Math.round(size[0] * scale)), Math.max(1, Math.round(size[1] * scale))];
}

export function edgesOn(size: MaskSize, { box, outline, mask }: Shape): Edges {
  if (mask) return resampled(edgesOf(mask), mask.size, size);
  return unionOf((outline ?? [cornersOf(box).flat()]).map((polygon) => insideOf(polygon, size)));
}

export function unionOf(parts: Edges[]): Edges {
  const half = parts.length >> 1;
  return half === 0
    ? (parts.at(0) ?? [])
    : combined(unionOf(parts.slice(0, half)), 'union', unionOf(parts.slice(half)));
}

/** The pixels whose middles a polygon encloses, which is in shares of the sides. */
export function insideOf(polygon: number[], [height, width]: MaskSize): Edges {
  const places: number[] = [];
  const firstPast = (pixels: number, most: number): number =>
    Math.min(most, Math.max(0, Math.ceil(pixels - 0.5)));
  for (let at = 0; at < polygon.length; at += 2) {
    const next = (at + 2) % polygon.length;
    const [x, y] = [polygon[at] * width, polygon[at + 1] * height];
    const [toX, toY] = [polygon[next] * width, polygon[next + 1] * height];
    const end = firstPast(Math.max(x, toX), width);
    for (let column = firstPast(Math.min(x, toX), width); column < end; column++)
      places.push(column * height + firstPast(y + ((column + 0.5 - x) * (toY - y)) / (toX - x), height));
  }
  return sortedEdges(places);
}

/** With the box around it, in shares. */
export function shapeOf(mask: Mask): Shape & { mask: Mask } {
  const [{ x, y, width, height }, [down, across]] = [boundsOfMask(mask), mask.size];
  const box: Box = { x: x / across, y: y / down, width: width / across, height: height / down };
  return { box, mask };
}

/** On a grid of at most `side`, for where the detail would not show. */
export function coarsened<Drawn extends Shape>(shape: Drawn, side: number): Drawn {
  if (!shape.mask || Math.max(...shape.mask.size) <= side) return shape;
  const size = noLargerThan(side, shape.mask.size);
  return { ...shape, mask: maskOf(edgesOn(size, shape), size) };
}

/** Where objects overlap, the smaller is on top. */
export function paint<Drawn extends Shape>(
  { size, values }: PixelMap,
  objects: Drawn[],
  valueOf: (object: Drawn) => number,
): void {
  const covers = objects.map((object) => ({ value: valueOf(object), edges: edgesOn(size, object) }));
  for (const { value, edges } of sort(covers, (cover) => -areaOf(cover.edges))) {
    const byRows = transposed(edges, size);
    for (let place = 0; place < byRows.length; place += 2)
      values.fill(value, byRows[place], byRows[place + 1]);
  }
}

/** The mask of each value that is there. */
export function masksIn({ size, values }: PixelMap): Map<number, Mask> {
  const byRows = new Map<number, Edges>();
  for (let start = 0, end = 1; start < values.length; start = end++) {
    const value = values[start];
    while (end < values.length && values[end] === value) end++;
    const edges = byRows.get(value);
    if (edges) edges.push(start, end);
    else byRows.set(value, [start, end]);
  }
  return new Map(
    [...byRows].map(([value, edges]) => [value, maskOf(transposed(edges, [size[1], size[0]]), size)]),
  );
}
