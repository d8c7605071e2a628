// COCO's run-length coding of a mask, as `maskApi.c` of pycocotools defines it.
import { sum } from 'd3-array';
import { LIMITS } from '../../common/limits';
import type { Box, Point } from '../../domain/labels/box';
import type { Mask } from '../../domain/labels/mask';

/** Each character has five bits of a number, the lowest first, and a sixth that says that more follow. */
const [FIRST_CHARACTER, BASE, NEGATIVE] = [48, 32, 16];

function runsOf({ counts }: Mask): number[] {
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
    [value, weight] = [0, 1];
  }
  return runs;
}

function compressed(runs: number[]): string {
  let text = '';
  runs.forEach((run, place) => {
    let [rest, hasMore] = [run - (place > 2 ? runs[place - 2] : 0), true];
    while (hasMore) {
      const digit = rest & (BASE - 1);
      rest >>= 5;
      hasMore = rest !== (digit >= NEGATIVE ? -1 : 0);
      text += String.fromCharCode(FIRST_CHARACTER + digit + (hasMore ? BASE : 0));
    }
  });
  return text;
}

/** Whether its runs cover its grid exactly. */
export function isWhole(mask: Mask): boolean {
  const [runs, pixels] = [runsOf(mask), mask.size[0] * mask.size[1]];
  return pixels <= LIMITS.imagePixels && runs.every((run) => run >= 0) && sum(runs) === pixels;
}

export function areaOf(mask: Mask): number {
  return sum(runsOf(mask), (run, place) => (place % 2) * run);
}

/** In pixels of its grid. */
export function boundsOfMask(mask: Mask): Box {
  const [height] = mask.size;
  let [left, top, right, bottom, end] = [Infinity, Infinity, 0, 0, 0];
  runsOf(mask).forEach((run, place) => {
    const first = end;
    end += run;
    if (place % 2 === 0 || run === 0) return;
    const [from, to] = [Math.floor(first / height), Math.floor((end - 1) / height)];
    [left, right] = [Math.min(left, from), to + 1];
    // A run that goes on in the next column touches the bottom and the top.
    top = Math.min(top, from < to ? 0 : first % height);
    bottom = Math.max(bottom, from < to ? height : ((end - 1) % height) + 1);
  });
  return right === 0
    ? { x: 0, y: 0, width: 0, height: 0 }
    : { x: left, y: top, width: right - left, height: bottom - top };
}

/** On another grid. `from` says where a point of that lies on the mask's own, in shares of their sides. */
export function redrawn(mask: Mask, size: Mask['size'], from = (point: Point) => point): Mask {
  const [[height, width], [ownHeight, ownWidth]] = [size, mask.size];
  const pixels = new Uint8Array(ownHeight * ownWidth);
  let end = 0;
  runsOf(mask).forEach((run, place) => pixels.fill(place % 2, end, (end += run)));
  const runs = [0];
  for (let column = 0; column < width; column++)
    for (let row = 0; row < height; row++) {
      const [x, y] = from([(column + 0.5) / width, (row + 0.5) / height]);
      if (pixels[Math.floor(x * ownWidth) * ownHeight + Math.floor(y * ownHeight)] === runs.length % 2)
        runs.push(0);
      runs[runs.length - 1]++;
    }
  return { size, counts: typeof mask.counts === 'string' ? compressed(runs) : runs };
}
