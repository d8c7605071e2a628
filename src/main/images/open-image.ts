// From a file's bytes to an upright, opaque picture, whatever its name says.
import { fileTypeFromBuffer } from 'file-type';
import sharp, { type Metadata, type Sharp } from 'sharp';
import { firstLine, messageOf } from '../common/messages/errors';
import { backdropFor } from './backdrop';
import { netpbmExtension, readNetpbm } from './codecs/netpbm';
import type { PixelShape } from './pixels';
import { isUniform, levelsOf, toBytes, type Samples } from './samples';
import { exifOfTiff, firstPageOf } from './tiff/extract';
import { checkSize, UnreadableImage } from './unreadable';

export interface OpenedImage extends PixelShape {
  /** Not decoded yet. */
  image: Sharp;
  /** By content, as a file extension. */
  format: string;
  /** The file stores it otherwise than upright. */
  isTurned: boolean;
  isStretched: boolean;
  /** Only known of a file whose samples had to be read. */
  isUniform?: boolean;
  exif?: Buffer;
}

type Picture = Omit<OpenedImage, 'format'> & { hasAlpha: boolean };

/** For each EXIF orientation from 1, whether to mirror the image, and then how far to turn it. */
const UPRIGHTING = [0, 0, 180, 180, 270, 90, 90, 270].map((angle, place) => ({
  angle,
  isMirrored: [2, 4, 5, 7].includes(place + 1),
}));

const BOXES_WITHIN_BYTES = 1 << 16;

// Every file is read once, so libvips's cache of operations would only hold memory.
sharp.cache(false);
// Images are decoded side by side, so one needs no threads of its own.
sharp.concurrency(1);

/** By content, as a file extension. */
export async function formatOf(bytes: Buffer): Promise<string | undefined> {
  const format = (await fileTypeFromBuffer(bytes))?.ext ?? netpbmExtension(bytes);
  return format === 'apng' ? 'png' : format;
}

/** Any failure to decode is an `UnreadableImage`. */
export async function withImage<Result>(
  bytes: Buffer,
  use: (opened: OpenedImage) => Promise<Result>,
): Promise<Result> {
  if (bytes.length === 0) throw new UnreadableImage('The file is empty.');
  try {
    const format = await formatOf(bytes);
    if (!format) throw new UnreadableImage('Its content is not an image of a known kind.');
    return await use({ ...(await opaque(await pictureIn(bytes, format))), format });
  } catch (error) {
    if (error instanceof UnreadableImage) throw error;
    throw new UnreadableImage(`The image is damaged or incomplete (${firstLine(messageOf(error))}).`, {
      cause: error,
    });
  }
}

async function pictureIn(bytes: Buffer, format: string): Promise<Picture> {
  switch (format) {
    case 'jpg':
    case 'png':
    case 'webp':
    case 'gif':
      return bySharp(bytes);
    case 'tif': {
      const page = firstPageOf(bytes);
      const samples = await (await import('./codecs/tiff')).readUnusualTiff(page);
      return { ...(samples ? ofSamples(samples) : await bySharp(page)), exif: exifOfTiff(page) };
    }
    case 'heic':
    case 'avif': {
      // The first image need not be the main one, and only a box of settings tells the codec: the brand may be "mif1".
      const { pagePrimary: page = 0, exif } = await opened(bytes).metadata();
      if (
        bytes.subarray(0, BOXES_WITHIN_BYTES).includes('av1C') &&
        !bytes.subarray(0, BOXES_WITHIN_BYTES).includes('hvcC')
      )
        return bySharp(bytes, page);
      checkSize(await opened(bytes, page).metadata());
      return { ...ofSamples(await (await import('./codecs/heic')).readHeic(bytes, page)), exif };
    }
    case 'bmp':
      return ofSamples((await import('./codecs/bmp')).readBmp(bytes));
    case 'pbm':
    case 'pgm':
    case 'ppm':
      return ofSamples(readNetpbm(bytes));
    default:
      throw new UnreadableImage(
        `Its content is ${format}, which cannot be read. Convert it to JPEG, PNG or TIFF.`,
      );
  }
}

function opened(bytes: Buffer, page?: number): Sharp {
  // The default, 'warning', refuses camera files with harmless oddities.
  return sharp(bytes, { failOn: 'error', limitInputPixels: false, page });
}

async function bySharp(bytes: Buffer, page?: number): Promise<Picture> {
  const image = opened(bytes, page);
  const metadata = await image.metadata();
  checkSize(metadata);
  const { depth, space, channels, hasAlpha, autoOrient, exif, orientation = 1 } = metadata;
  if (depth === 'ushort' && ['grey16', 'rgb16'].includes(space) && metadata.format !== 'heif') {
    const samples = await samplesOf(image, metadata);
    const levels = levelsOf(samples);
    if (levels.isStretched || levels.white < 65535) return { ...ofSamples(samples, levels), exif };
  }
  return {
    image: image.autoOrient(),
    ...autoOrient,
    channels: channels <= 2 ? 1 : 3,
    hasAlpha,
    isTurned: orientation > 1,
    exif,
    isStretched: false,
  };
}

async function samplesOf(image: Sharp, { space, hasAlpha, orientation }: Metadata): Promise<Samples> {
  const { data, info } = await image
    .clone()
    .toColourspace(space)
    .raw({ depth: 'ushort' })
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels: bands } = info;
  const values = new Uint16Array(data.buffer, data.byteOffset, data.length / 2);
  return {
    data: values,
    width,
    height,
    bands,
    alphaBand: hasAlpha && bands % 2 === 0 ? bands - 1 : undefined,
    orientation,
  };
}

function ofSamples(samples: Samples, levels = levelsOf(samples)): Picture {
  const { width, height, orientation = 1 } = samples;
  const { data, channels } = toBytes(samples, levels);
  const { angle, isMirrored } = UPRIGHTING.at(orientation - 1) ?? UPRIGHTING[0];
  const image = sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
  return {
    image: orientation > 1 ? image.flop(isMirrored).rotate(angle) : image,
    ...(angle % 180 ? { width: height, height: width } : { width, height }),
    channels: channels <= 2 ? 1 : 3,
    hasAlpha: channels % 2 === 0,
    isTurned: orientation > 1,
    isStretched: levels.isStretched,
    isUniform: isUniform(samples),
  };
}

async function opaque(picture: Picture): Promise<Picture> {
  if (!picture.hasAlpha) return picture;
  const background = await backdropFor(picture.image);
  if (background) return { ...picture, image: picture.image.flatten({ background }) };
  // An alpha that hides everything is a spare band. It has to go before any scaling, which would heed it.
  const { data, info } = await picture.image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels: bands } = info;
  return { ...ofSamples({ data, width, height, bands }), isTurned: picture.isTurned, exif: picture.exif };
}
