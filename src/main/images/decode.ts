import { availableParallelism } from 'node:os';
import type { Capture, Remark } from '../domain/item';
import { captureIn } from './capture';
import { type Encoded, LOSSLESS_SIDE } from './encode';
import { withImage } from './open-image';
import { toPixels, type Pixels } from './pixels';
import { plainFileIn } from './plain-file';
import { isUniform } from './samples';

export interface Decoded {
  /** Shrunk to at most `WORKING_SIDE` on its shorter side. */
  pixels: Pixels;
  /** Of the upright original. */
  width: number;
  height: number;
  remark: Remark | null;
  capture: Capture;
  /** The file itself, if it is tiny and plain enough. */
  thumbnail?: Encoded;
}

/** How many images to decode at once. */
export const CONCURRENCY = 2 * availableParallelism();
/** Enough for a thumbnail and for every extractor. */
export const WORKING_SIDE = 256;
/** Nobody can label by so few levels of 255. */
const FLAT_WITHIN = 8;

export function decode(bytes: Buffer): Promise<Decoded> {
  return withImage(bytes, async (opened) => {
    const { image, width, height, channels, isStretched } = opened;
    const isSmall = Math.min(width, height) <= WORKING_SIDE;
    const working = isSmall ? image : image.resize(WORKING_SIDE, WORKING_SIDE, { fit: 'outside' });
    const plain = Math.max(width, height) <= LOSSLESS_SIDE ? plainFileIn(bytes) : undefined;
    const pixels = await toPixels(working, channels);
    const hidesValues =
      looksFlat(pixels) && !(opened.isUniform ?? isUniform({ data: pixels.data, bands: channels }));
    return {
      pixels,
      width,
      height,
      remark: hidesValues ? 'flat' : isStretched ? 'stretched' : null,
      capture: captureIn(opened.exif),
      thumbnail: plain && { type: plain.type, bytes },
    };
  });
}

function looksFlat({ data, channels }: Pixels): boolean {
  return data.every((value, at) => Math.abs(value - data[at % channels]) <= FLAT_WITHIN);
}
