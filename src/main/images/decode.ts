import { availableParallelism } from 'node:os';
import type { Capture, PageOutline, Remark } from '../domain/items/item';
import { captureIn } from './capture';
import { decodeTiny } from './codecs/tiny';
import { type Encoded, LOSSLESS_SIDE } from './encode';
import { withImage } from './open-image';
import { plainOrientationIn } from './orientation';
import { toPixels, type Pixels } from './pixels';
import { plainFileIn } from './plain-file';
import { isUniform } from './samples';
import { TiffFile } from './tiff/directories';
import { pagesOf } from './tiff/pages';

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
  outline?: PageOutline;
  orientation?: ReturnType<typeof plainOrientationIn>;
}

/** How many images to decode at once. */
export const CONCURRENCY = 2 * availableParallelism();
/** Enough for a thumbnail and for every extractor. */
export const WORKING_SIDE = 256;
/** Nobody can label by so few levels of 255. */
const FLAT_WITHIN = 8;

export async function decode(bytes: Buffer): Promise<Decoded> {
  const [plain, orientation] = [plainFileIn(bytes), plainOrientationIn(bytes)];
  const tiny =
    plain && Math.max(plain.width, plain.height) <= LOSSLESS_SIDE && (await decodeTiny(bytes, plain));
  if (tiny) {
    const [{ width, height }, thumbnail] = [tiny, { type: plain.type, bytes }];
    return { pixels: tiny, width, height, remark: remarkOn(tiny, {}), capture: {}, thumbnail, orientation };
  }
  return withImage(bytes, async (opened) => {
    const { image, width, height, channels, exif } = opened;
    const working = image.resize(WORKING_SIDE, WORKING_SIDE, { fit: 'outside', withoutEnlargement: true });
    const pixels = await toPixels(working, channels);
    const outline = opened.format === 'tif' ? outlineOf(bytes) : undefined;
    const [remark, capture] = [remarkOn(pixels, opened), captureIn(exif)];
    return { pixels, width, height, remark, capture, outline, orientation };
  });
}

/** In colour, and stretched to this size, for a model that needs more than the working one. */
export function decodeAt(
  bytes: Buffer,
  { width, height }: Pick<Pixels, 'width' | 'height'>,
): Promise<Pixels> {
  // A JPEG that is shrunk as it is loaded has other pixels than an exported model makes of it.
  return withImage(bytes, ({ image }) =>
    toPixels(image.resize(width, height, { fit: 'fill', fastShrinkOnLoad: false }), 3),
  );
}

function outlineOf(tiff: Buffer): PageOutline | undefined {
  const { starts, leftOut } = pagesOf(TiffFile.of(tiff));
  return starts.length > 1 || leftOut ? { pages: starts.length, leftOut } : undefined;
}

function remarkOn(pixels: Pixels, file: { isUniform?: boolean; isStretched?: boolean }): Remark | null {
  const hidesValues =
    looksFlat(pixels) && !(file.isUniform ?? isUniform({ data: pixels.data, bands: pixels.channels }));
  return hidesValues ? 'flat' : file.isStretched ? 'stretched' : null;
}

function looksFlat({ data, channels }: Pixels): boolean {
  return data.every((value, at) => Math.abs(value - data[at % channels]) <= FLAT_WITHIN);
}
