// The mask of Label Studio's brush: its image's RGBA values, in runs whose lengths and values are packed as bits.
import type { Box } from '../../domain/labels/box';
import type { Size } from './place';

const CHANNELS = 4;
const ALPHA = 3;

/** In pixels. Undefined if it is cut off, or is of an image of another size. The mask itself is never made. */
export function boundsOfBrush(bytes: number[], { width, height }: Size): Box | undefined {
  let at = 0;
  function read(bits: number): number {
    let value = 0;
    for (const end = at + bits; at < end; at++) value = 2 * value + ((bytes[at >>> 3] >> (7 - (at & 7))) & 1);
    return value;
  }
  const [values, valueBits] = [read(32), read(5) + 1];
  const lengthBits = [read(4), read(4), read(4), read(4)].map((bits) => bits + 1);
  if (values !== CHANNELS * width * height) return undefined;

  let [left, top, right, bottom] = [width, height, 0, 0];
  function paint(start: number, end: number): void {
    const [first, last] = [Math.ceil((start - ALPHA) / CHANNELS), Math.floor((end - 1 - ALPHA) / CHANNELS)];
    if (first > last) return;
    const [firstRow, lastRow] = [Math.floor(first / width), Math.floor(last / width)];
    left = Math.min(left, firstRow === lastRow ? first % width : 0);
    right = Math.max(right, firstRow === lastRow ? (last % width) + 1 : width);
    [top, bottom] = [Math.min(top, firstRow), lastRow + 1];
  }
  for (let done = 0; done < values;) {
    const isRun = read(1) === 1;
    const end = Math.min(values, done + 1 + read(lengthBits[read(2)]));
    for (const stride = isRun ? end - done : 1; done < end; done += stride)
      if (read(valueBits) > 0) paint(done, done + stride);
    if (at > 8 * bytes.length) return undefined;
  }
  return bottom > 0
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 0, height: 0 };
}
