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

export const rgbSquare = (side: number): PixelShape => ({ width: side, height: side, channels: 3 });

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

export function toGrey({ data, channels }: Pixels): Float32Array {
  if (channels === 1) return new Float32Array(data);
  const grey = new Float32Array(data.length / 3);
  for (let i = 0; i < grey.length; i++)
    grey[i] = 0.299 * data[3 * i] + 0.587 * data[3 * i + 1] + 0.114 * data[3 * i + 2];
  return grey;
}
