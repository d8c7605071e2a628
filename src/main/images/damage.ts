import { between, normals, type Random } from '../compute/random';
import { toPixels, toSharp, type Pixels } from './pixels';

/** Part of the cache's keys. Raise it when the same seed would give other damage. */
export const DAMAGE_VERSION = 1;

/** One of the faults that make a label a waste of money: noise, blur or bad exposure. */
export async function damage(pixels: Pixels, random: Random): Promise<Pixels> {
  const kind = random();
  if (kind < 0.7) return withNoise(pixels, between(0.2, 1.2, random), random);
  if (kind < 0.85) return blurred(pixels, between(0.06, 0.15, random));
  const contrast = between(0.03, 0.2, random);
  const floor = kind < 0.925 ? 0 : 255 * (1 - contrast);
  return mapValues(pixels, (value) => floor + contrast * value);
}

/** Gaussian noise, with the deviation as a share of the range from black to white. */
export function withNoise(pixels: Pixels, deviation: number, random: Random): Pixels {
  const noise = normals(pixels.data.length, 255 * deviation, random);
  return mapValues(pixels, (value, index) => value + noise[index]);
}

export function blurred(pixels: Pixels, shareOfSide: number): Promise<Pixels> {
  const sigma = Math.max(0.3, shareOfSide * Math.min(pixels.width, pixels.height));
  return toPixels(toSharp(pixels).blur(sigma), pixels.channels);
}

export function mapValues(pixels: Pixels, change: (value: number, index: number) => number): Pixels {
  return { ...pixels, data: new Uint8Array(Uint8ClampedArray.from(pixels.data, change).buffer) };
}
