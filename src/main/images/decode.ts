import decodeBmp from 'decode-bmp';
import { fileTypeFromBuffer } from 'file-type';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { firstLine, messageOf } from '../common/errors';
import { LIMITS } from '../common/limits';
import { toPixels, type Pixels } from './pixels';

/** Says what is wrong with a file's content, without naming the file. */
export class UnreadableImage extends Error {}

export interface Source {
  /** Upright, opaque, and spanning the range of its bit depth. Not decoded yet. */
  image: Sharp;
  /** By content, as a file extension. */
  format: string;
  metadata: Metadata;
}

export interface Decoded {
  /** Shrunk to at most `WORKING_SIDE` on its shorter side. */
  pixels: Pixels;
  /** Of the upright original. */
  width: number;
  height: number;
}

/** Enough for a thumbnail and for every extractor. */
const WORKING_SIDE = 256;
const READ_BY_SHARP = ['jpg', 'png', 'apng', 'webp', 'gif', 'tif', 'avif'];

// Every file is read once, so libvips's cache of operations would only hold memory.
sharp.cache(false);
// Images are decoded side by side, so one needs no threads of its own.
sharp.concurrency(1);

export function decode(bytes: Buffer): Promise<Decoded> {
  return withImage(bytes, async ({ image, metadata }) => {
    const working = image.resize(WORKING_SIDE, WORKING_SIDE, { fit: 'outside', withoutEnlargement: true });
    return { pixels: await toPixels(working, channelsOf(metadata)), ...metadata.autoOrient };
  });
}

export function channelsOf({ channels }: Metadata): Pixels['channels'] {
  return channels <= 2 ? 1 : 3;
}

/** Opens an image by its content, whatever its name says. Any failure to decode is an `UnreadableImage`. */
export async function withImage<Result>(
  bytes: Buffer,
  use: (source: Source) => Promise<Result>,
): Promise<Result> {
  if (bytes.length === 0) throw new UnreadableImage('The file is empty.');
  try {
    const format = (await fileTypeFromBuffer(bytes))?.ext ?? 'unknown';
    const stored = await open(bytes, format);
    const metadata = await stored.metadata();
    checkSize(metadata);
    if (metadata.depth === 'ushort') stored.linear(await gainToFullRange(stored, metadata), 0);
    return await use({ image: stored.autoOrient().flatten({ background: '#fff' }), format, metadata });
  } catch (error) {
    if (error instanceof UnreadableImage) throw error;
    throw new UnreadableImage(`The image is damaged or incomplete (${firstLine(messageOf(error))}).`, {
      cause: error,
    });
  }
}

async function open(bytes: Buffer, format: string): Promise<Sharp> {
  // The default, 'warning', refuses camera files with harmless oddities.
  if (READ_BY_SHARP.includes(format)) return sharp(bytes, { failOn: 'error', limitInputPixels: false });
  if (format !== 'bmp' && format !== 'heic')
    throw new UnreadableImage('Its content is not an image of a known kind.');
  const { data, width, height } = await (format === 'bmp' ? readBmp(bytes) : readHeic(bytes));
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/** Asked of the header, before any pixel is decoded. */
function checkSize({ width, height }: { width: number; height: number }): void {
  if (Math.abs(width * height) > LIMITS.imagePixels)
    throw new UnreadableImage(`It has more than ${LIMITS.imagePixels / 1e6} megapixels. Shrink it.`);
}

interface Rgba {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

type HeicImages = { width: number; height: number; decode(): Promise<Rgba> }[] & { dispose(): void };

function readBmp(bytes: Buffer): Promise<Rgba> {
  checkSize({ width: bytes.readInt32LE(18), height: bytes.readInt32LE(22) });
  return Promise.resolve(decodeBmp(bytes));
}

async function readHeic(buffer: Buffer): Promise<Rgba> {
  // Its types leave out the sizes and `dispose`, which its README has.
  const images = (await (await import('heic-decode')).default.all({ buffer })) as unknown as HeicImages;
  try {
    checkSize(images[0]);
    return await images[0].decode();
  } finally {
    images.dispose();
  }
}

/**
 * Scientific cameras store 10, 12 or 14 bits in 16, which would look black. Rounding up to such a depth,
 * rather than to the image's own maximum, keeps dark images darker than bright ones.
 */
async function gainToFullRange(image: Sharp, metadata: Metadata): Promise<number> {
  const { channels } = await image.stats();
  const brightest = Math.max(...channels.slice(0, channelsOf(metadata)).map(({ max }) => max));
  return 65535 / ([255, 1023, 4095, 16383].find((top) => brightest <= top) ?? 65535);
}
