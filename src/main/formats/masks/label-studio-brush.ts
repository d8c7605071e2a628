// The mask of Label Studio's brush: its image's RGBA values, in runs whose lengths and values are packed as bits.
import { LIMITS } from '../../common/limits';
import type { Mask } from '../../domain/labels/mask';
import { addEdge, edgesOf, maskOf, runsOf, transposed, type Edges } from '../../domain/labels/run-lengths';
import type { Size } from '../boxes/place';

const CHANNELS = 4;
const ALPHA = 3;
/** The brush smooths its edge, and a pixel counts from half covered on. */
const HALF = 128;
const LENGTH_BITS = [3, 4, 8, 16];

/** Undefined if it is cut off, or is of an image of another size. */
export function maskOfBrush(bytes: number[], { width, height }: Size): Mask | undefined {
  let at = 0;
  function read(bits: number): number {
    let value = 0;
    for (const end = at + bits; at < end; at++) value = 2 * value + ((bytes[at >>> 3] >> (7 - (at & 7))) & 1);
    return value;
  }
  const [values, valueBits] = [read(32), read(5) + 1];
  const lengthBits = [read(4), read(4), read(4), read(4)].map((bits) => bits + 1);
  if (values !== CHANNELS * width * height || width * height > LIMITS.imagePixels) return undefined;

  // Some programs write 1 for what is covered.
  const [covered, touched]: Edges[] = [[], []];
  for (let done = 0; done < values;) {
    const isRun = read(1) === 1;
    const end = Math.min(values, done + 1 + read(lengthBits[read(2)]));
    for (const stride = isRun ? end - done : 1; done < end; done += stride) {
      const value = read(valueBits);
      for (const edges of value >= HALF ? [covered, touched] : value > 0 ? [touched] : [])
        for (const place of [done, done + stride])
          addEdge(edges, Math.max(0, Math.ceil((place - ALPHA) / CHANNELS)));
    }
    if (at > 8 * bytes.length) return undefined;
  }
  return maskOf(transposed(covered.length > 0 ? covered : touched, [width, height]), [height, width]);
}

export function brushOf(mask: Mask): number[] {
  const [[height, width], bytes] = [mask.size, [] as number[]];
  let at = 0;
  function write(value: number, bits: number): void {
    for (let bit = bits - 1; bit >= 0; bit--, at++)
      bytes[at >>> 3] |= ((value >>> bit) & 1) << (7 - (at & 7));
  }
  write(CHANNELS * width * height, 32);
  write(7, 5);
  for (const bits of LENGTH_BITS) write(bits - 1, 4);
  runsOf(maskOf(transposed(edgesOf(mask), mask.size), [width, height])).forEach((run, place) => {
    for (let left = CHANNELS * run; left > 0; left -= 2 ** 16) {
      const length = Math.min(left, 2 ** 16);
      const size = LENGTH_BITS.findIndex((bits) => length <= 2 ** bits);
      write(1, 1);
      write(size, 2);
      write(length - 1, LENGTH_BITS[size]);
      write(place % 2 ? 255 : 0, 8);
    }
  });
  return bytes;
}
