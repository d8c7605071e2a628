// COCO's run-length coding of a mask, as `maskApi.c` of pycocotools defines it. Nothing here makes a mask's pixels, so
// the time goes with the length of its border, and not with the size of its image.
import { sum } from 'd3-array';
import type { Box } from './box';
import type { Mask, MaskSize } from './mask';

/** The places at which a mask goes on and off in turn, counted down its columns. There is an even number of them. */
export type Edges = number[];

/** Each character has five bits of a number, the lowest first, and a sixth that says that more follow. */
const [FIRST_CHARACTER, BASE, NEGATIVE] = [48, 32, 16];

export function runsOf({ counts }: Mask): number[] {
  if (typeof counts !== 'string') return counts;
  const runs: number[] = [];
  let [value, weight] = [0, 1];
  for (let place = 0; place < counts.length; place++) {
    const digit = counts.charCodeAt(place) - FIRST_CHARACTER;
    value += (digit % BASE) * weight;
    weight *= BASE;
    if (digit >= BASE) continue;
    // From the fourth on, a run is written as its difference from the last of its kind.
    runs.push(value - (digit >= NEGATIVE ? weight : 0) + (runs.length > 2 ? runs[runs.length - 2] : 0));
    value = 0;
    weight = 1;
  }
  return runs;
}

function compressed(runs: number[]): string {
  const characters: number[] = [];
  runs.forEach((run, place) => {
    let [rest, hasMore] = [run - (place > 2 ? runs[place - 2] : 0), true];
    while (hasMore) {
      const digit = rest & (BASE - 1);
      rest >>= 5;
      hasMore = rest !== (digit >= NEGATIVE ? -1 : 0);
      characters.push(FIRST_CHARACTER + digit + (hasMore ? BASE : 0));
    }
  });
  return new TextDecoder().decode(Uint8Array.from(characters));
}

/** They must come in order. Two in one place undo each other. */
export function addEdge(edges: Edges, place: number): void {
  if (edges[edges.length - 1] === place) edges.pop();
  else edges.push(place);
}

export function sortedEdges(places: number[]): Edges {
  const edges: Edges = [];
  for (const place of Float64Array.from(places).sort()) addEdge(edges, place);
  return edges;
}

export function edgesOf(mask: Mask): Edges {
  const [runs, edges] = [runsOf(mask), [] as Edges];
  let place = 0;
  for (let run = 0; run < runs.length - (runs.length % 2); run++) addEdge(edges, (place += runs[run]));
  return edges;
}

export function maskOf(edges: Edges, size: MaskSize): Mask {
  const runs = edges.map((edge, place) => edge - (place > 0 ? edges[place - 1] : 0));
  const rest = size[0] * size[1] - (edges.at(-1) ?? 0);
  return { size, counts: compressed(rest > 0 ? runs.concat(rest) : runs) };
}

/** Each stretch of a column that is on. `bottom` is the first row that is not. */
export function forEachSpan(
  edges: Edges,
  height: number,
  visit: (column: number, top: number, bottom: number) => void,
): void {
  for (let place = 0; place < edges.length; place += 2) {
    const [from, to] = [edges[place], edges[place + 1]];
    for (let column = Math.floor(from / height); column * height < to; column++)
      visit(column, Math.max(0, from - column * height), Math.min(height, to - column * height));
  }
}

export function areaOf(edges: Edges): number {
  return sum(edges, (edge, place) => (place % 2 ? edge : -edge));
}

/** In pixels of its grid. */
export function boundsOfMask(mask: Mask): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  forEachSpan(edgesOf(mask), mask.size[0], (column, from, to) => {
    left = Math.min(left, column);
    right = column + 1;
    top = Math.min(top, from);
    bottom = Math.max(bottom, to);
  });
  return right === 0
    ? { x: 0, y: 0, width: 0, height: 0 }
    : { x: left, y: top, width: right - left, height: bottom - top };
}

const RULES = {
  union: (one: boolean, other: boolean) => one || other,
  intersection: (one: boolean, other: boolean) => one && other,
  difference: (one: boolean, other: boolean) => one && !other,
};

/** Both are on one grid. */
export function combined(one: Edges, rule: keyof typeof RULES, other: Edges): Edges {
  const [isOn, edges] = [RULES[rule], [] as Edges];
  for (let [a, b] = [0, 0]; a < one.length || b < other.length;) {
    const place = b >= other.length || one[a] <= other[b] ? one[a++] : other[b++];
    if (isOn(a % 2 === 1, b % 2 === 1) !== (edges.length % 2 === 1)) addEdge(edges, place);
  }
  return edges;
}

/** Its rows become its columns. */
export function transposed(edges: Edges, [height, width]: MaskSize): Edges {
  // A row changes where a column differs from the one before it.
  const changes = sortedEdges(edges.concat(edges.map((edge) => edge + height)));
  const places: number[] = [];
  forEachSpan(changes, height, (column, top, bottom) => {
    for (let row = top; row < bottom; row++) places.push(row * width + column);
  });
  return sortedEdges(places);
}

export function mirrored(edges: Edges, [height, width]: MaskSize, way: 'across' | 'down'): Edges {
  const places: number[] = [];
  forEachSpan(edges, height, (column, top, bottom) => {
    for (const row of [top, bottom])
      places.push(way === 'across' ? (width - 1 - column) * height + row : (column + 1) * height - row);
  });
  return sortedEdges(places);
}

/** Each pixel of the new grid is the old one under its middle. */
export function resampled(edges: Edges, [ownHeight, ownWidth]: MaskSize, [height, width]: MaskSize): Edges {
  if (ownHeight === height && ownWidth === width) return edges;
  const result: Edges = [];
  let first = 0;
  for (let column = 0; column < width; column++) {
    const start = Math.floor(((column + 0.5) * ownWidth) / width) * ownHeight;
    while (edges[first] <= start) first++;
    if (first % 2) addEdge(result, column * height);
    let next = first;
    for (; edges[next] < start + ownHeight; next++)
      addEdge(result, column * height + Math.ceil(((edges[next] - start) * height) / ownHeight - 0.5));
    if (next % 2) addEdge(result, (column + 1) * height);
  }
  return result;
}
