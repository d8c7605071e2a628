import sharp from 'sharp';
import type { Box } from '../domain/labels/box';
import type { Encoded } from './encode';

/** Each line is yellow within black, which shows on any picture. */
export async function withOutlines(image: Encoded, boxes: Box[]): Promise<Encoded> {
  if (boxes.length === 0) return image;
  const picture = sharp(image.bytes).toColourspace('srgb');
  const { width, height } = await picture.metadata();
  const line = Math.max(1, Math.max(width, height) / 200);
  const path = boxes
    .map(
      (box) =>
        `M${box.x * width} ${box.y * height}h${box.width * width}v${box.height * height}h${-box.width * width}z`,
    )
    .join('');
  const overlay = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none">
    <path d="${path}" stroke="#000" stroke-width="${2 * line}"/><path d="${path}" stroke="#ffe600" stroke-width="${line}"/></svg>`;
  return { ...image, bytes: await picture.composite([{ input: Buffer.from(overlay) }]).toBuffer() };
}
