import type { Sharp } from 'sharp';
import { withImage } from './open-image';
import { toSharp, type Pixels } from './pixels';
import { plainFileIn } from './plain-file';

export interface Encoded {
  type: 'image/jpeg' | 'image/png';
  bytes: Buffer;
}

/** Of a JPEG that goes to a vendor. */
export const FULL_QUALITY = 95;
const THUMBNAIL_SIDE = 256;
const PREVIEW_SIDE = 1600;
/** Up to here the window shows single pixels, which JPEG would smear. */
export const LOSSLESS_SIDE = 64;

const LOSSY_FORMATS = ['jpg', 'heic', 'avif', 'webp'];

export function thumbnailOf(pixels: Pixels): Promise<Encoded> {
  return forDisplay(toSharp(pixels), pixels, THUMBNAIL_SIDE);
}

export function previewOf(bytes: Buffer): Promise<Encoded> {
  return withImage(bytes, (opened) => forDisplay(opened.image, opened, PREVIEW_SIDE));
}

/** The full image as any labeling tool shows it rightly: JPEG or PNG, upright, with no metadata. */
export function portableCopyOf(bytes: Buffer): Promise<Encoded> {
  return withImage(bytes, async (source) => {
    const lossy = LOSSY_FORMATS.includes(source.format);
    // Encoding a JPEG again would cost it detail.
    if (plainFileIn(bytes)?.type === 'image/jpeg') return { type: 'image/jpeg', bytes };
    const image = source.image.toColourspace(source.channels === 1 ? 'b-w' : 'srgb');
    return lossy ? asJpeg(image, FULL_QUALITY) : asPng(image);
  });
}

function forDisplay(image: Sharp, size: { width: number; height: number }, side: number): Promise<Encoded> {
  if (Math.max(size.width, size.height) <= LOSSLESS_SIDE) return asPng(image);
  return asJpeg(image.resize(side, side, { fit: 'inside', withoutEnlargement: true }), 80);
}

export async function asJpeg(image: Sharp, quality: number): Promise<Encoded> {
  return { type: 'image/jpeg', bytes: await image.jpeg({ quality }).toBuffer() };
}

async function asPng(image: Sharp): Promise<Encoded> {
  return { type: 'image/png', bytes: await image.png().toBuffer() };
}
