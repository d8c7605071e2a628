import { readFileSync } from 'node:fs';
import sharp, { type FormatEnum } from 'sharp';

export const GREY_STEP = 8;

/** An image whose grey tells which one it is. */
export function numberedImage(number: number, format = 'png') {
  const grey = GREY_STEP * number;
  return sharp({ create: { width: 8, height: 8, channels: 3, background: { r: grey, g: grey, b: grey } } })
    .toFormat(format as keyof FormatEnum)
    .toBuffer();
}

export async function numberOf(file: string) {
  return Math.round((await sharp(readFileSync(file)).raw().toBuffer())[0] / GREY_STEP);
}
