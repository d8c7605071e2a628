import { decode } from 'bmp-ts';
import { LIMITS } from '../../common/limits';
import type { Samples } from '../samples';
import { checkSize } from '../unreadable';

export function readBmp(bytes: Buffer): Samples {
  checkSize({ width: bytes.readInt32LE(18), height: bytes.readInt32LE(22) });
  const { data, width, height } = decode(bytes, {
    toRGBA: true,
    maxResolutionInMP: LIMITS.imagePixels / 1e6,
  });
  const [start, isTopDown] = [bytes.readUInt32LE(10), bytes.readInt32LE(22) < 0];
  const [bits, compression] = [bytes.readUInt16LE(28), bytes.readUInt32LE(30)];
  // The decoder passes over the spare byte, in which many programs keep an alpha.
  if (bits === 32 && compression === 0)
    for (let y = 0; y < height; y++) {
      const row = start + 4 * width * (isTopDown ? y : height - 1 - y);
      for (let x = 0; x < width; x++) data[4 * (y * width + x) + 3] = bytes[row + 4 * x + 3];
    }
  return { data, width, height, bands: 4, alphaBand: 3 };
}
