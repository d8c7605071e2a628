import sharp, { type Sharp } from 'sharp';

export interface PixelShape {
  width: number;
  height: number;
  /** Grey or RGB. */
  channels: 1 | 3;
}

/** Eight bits a channel, upright, with no transparency. */
export interface Pixels extends PixelShape {
  data: Uint8Array;
}

export function toSharp({ data, width, height, channels }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels } }).toColourspace(channels === 1 ? 'b-w' : 'srgb');
}

export async function toPixels(image: Sharp, channels: Pixels['channels']): Promise<Pixels> {
  const { data, info } = await image
    .toColourspace(channels === 1 ? 'b-w' : 'srgb')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels };
}

/** Stretches rather than crops, so that nothing at the edge of a photo is lost. */
export async function reshape(pixels: Pixels, { width, height, channels }: PixelShape): Promise<Pixels> {
  if (pixels.width === width && pixels.height === height && pixels.channels === channels) return pixels;
  return toPixels(toSharp(pixels).resize(width, height, { fit: 'fill' }), channels);
}
