// Masks as plain pixels, by code that shares nothing with the product's.
import { range } from 'd3-array';
import sharp from 'sharp';

export interface Bitmap {
  height: number;
  width: number;
  /** Row by row, 1 where it is on. */
  pixels: number[];
}

export function bitmapOf(height: number, width: number, isOn: (x: number, y: number) => boolean): Bitmap {
  const pixels = range(height * width).map((at) => Number(isOn(at % width, Math.floor(at / width))));
  return { height, width, pixels };
}

/** COCO's runs, uncompressed. */
export function runsIn({ height, width, pixels }: Bitmap): { size: [number, number]; counts: number[] } {
  const counts = [0];
  for (const x of range(width))
    for (const y of range(height)) {
      if (pixels[y * width + x] === counts.length % 2) counts.push(0);
      counts[counts.length - 1]++;
    }
  return { size: [height, width], counts };
}

export function bitmapOfRuns([height, width]: [number, number], runs: number[]): Bitmap {
  const byColumns = runs.flatMap((run, place) => Array<number>(run).fill(place % 2));
  return bitmapOf(height, width, (x, y) => byColumns[x * height + y] === 1);
}

/** White on black: a frame with a hole off its middle, and a piece apart. No turn maps it onto itself. */
export function frameOf(number: number, orientation: number): Promise<Buffer> {
  const within = (value: number, from: number, to: number): boolean => from <= value && value < to;
  const { height, width, pixels } = bitmapOf(
    70,
    90,
    (x, y) =>
      (within(x, 8, 50 + number) && within(y, 6, 44) && !(within(x, 14, 26) && within(y, 12, 22))) ||
      (within(x, 70, 84) && within(y, 50, 62)),
  );
  return sharp(
    Uint8Array.from(pixels, (pixel) => 255 * pixel),
    { raw: { width, height, channels: 1 } },
  )
    .withMetadata({ orientation })
    .png()
    .toBuffer();
}

/** As any viewer shows it. */
export async function litIn(file: string | Buffer, isLit = (level: number) => level > 127): Promise<Bitmap> {
  const { data, info } = await sharp(file)
    .autoOrient()
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return {
    height: info.height,
    width: info.width,
    pixels: Array.from(data, (level) => Number(isLit(level))),
  };
}
