import type { Sharp } from 'sharp';
import { channelsOf, withImage, type Source } from './decode';
import { toSharp, type Pixels } from './pixels';

export interface Encoded {
  type: 'image/jpeg' | 'image/png';
  bytes: Buffer;
}

const THUMBNAIL_SIDE = 256;
const PREVIEW_SIDE = 1600;
/** Up to here the window shows single pixels, which JPEG would smear. */
const LOSSLESS_SIDE = 64;
const LOSSY_FORMATS = ['jpg', 'heic', 'avif', 'webp'];

export function thumbnailOf(pixels: Pixels): Promise<Encoded> {
  return forDisplay(toSharp(pixels), pixels, THUMBNAIL_SIDE);
}

export function previewOf(bytes: Buffer): Promise<Encoded> {
  return withImage(bytes, ({ image, metadata }) => forDisplay(image, metadata, PREVIEW_SIDE));
}

/** The full image as any labeling tool shows it rightly: JPEG or PNG, upright, with no metadata. */
export function portableCopyOf(bytes: Buffer): Promise<Encoded> {
  return withImage(bytes, async (source) => {
    const lossy = LOSSY_FORMATS.includes(source.format);
    if (isPortable(source)) return { type: lossy ? 'image/jpeg' : 'image/png', bytes };
    const image = source.image.toColourspace(channelsOf(source.metadata) === 1 ? 'b-w' : 'srgb');
    return lossy ? asJpeg(image, 95) : asPng(image);
  });
}

function isPortable({ format, metadata }: Source): boolean {
  const { exif, xmp, iptc, icc, comments, hasAlpha, depth, space } = metadata;
  return (
    (format === 'jpg' || format === 'png') &&
    depth === 'uchar' &&
    space !== 'cmyk' &&
    ![exif, xmp, iptc, icc, comments, hasAlpha].some(Boolean)
  );
}

function forDisplay(image: Sharp, size: { width: number; height: number }, side: number): Promise<Encoded> {
  if (Math.max(size.width, size.height) <= LOSSLESS_SIDE) return asPng(image);
  return asJpeg(image.resize(side, side, { fit: 'inside', withoutEnlargement: true }), 80);
}

async function asJpeg(image: Sharp, quality: number): Promise<Encoded> {
  return { type: 'image/jpeg', bytes: await image.jpeg({ quality }).toBuffer() };
}

async function asPng(image: Sharp): Promise<Encoded> {
  return { type: 'image/png', bytes: await image.png().toBuffer() };
}
