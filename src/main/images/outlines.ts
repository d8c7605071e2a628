import sharp from 'sharp';
import { edgesOn, type Shape } from '../domain/labels/coverings';
import type { MaskSize } from '../domain/labels/mask';
import { borderPath } from '../domain/labels/mask-paths';
import type { Encoded } from './encode';

/** Each line is yellow within black, which shows on any picture. */
export async function withOutlines(image: Encoded, shapes: Shape[]): Promise<Encoded> {
  if (shapes.length === 0) return image;
  const picture = sharp(image.bytes).toColourspace('srgb');
  const { width, height } = await picture.metadata();
  const line = Math.max(1, Math.max(width, height) / 200);
  const size: MaskSize = [height, width];
  const path = shapes.map((shape) => borderPath(edgesOn(size, shape), size)).join('');
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none" stroke-linecap="square">
    <path d="${path}" stroke="#000" stroke-width="${2 * line}"/><path d="${path}" stroke="#ffe600" stroke-width="${line}"/></svg>`;
  return { ...image, bytes: await picture.composite([{ input: Buffer.from(overlay) }]).toBuffer() };
}
