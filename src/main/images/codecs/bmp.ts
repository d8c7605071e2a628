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
  return { data, width, height, bands: 4, alphaBand: 3 };
}
