import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import sharp from 'sharp';
import { sampleOf, seeded } from '../../src/main/compute/random';
import { decode } from '../../src/main/images/decode';
import type { Pixels } from '../../src/main/images/pixels';
import { unpacked } from '../support/archives';
import type { Example } from './example';

/** A tiny box says nothing alone, so its surroundings make up this many pixels. */
const SMALLEST_SIDE = 32;

/** Some of a YOLO set's boxes, each cut out as an image of its class. */
export function boxesCutOut(name: string, most: number): Example[] {
  const folder = join(unpacked(`boxes/${name}.tar.gz`), name);
  const all = readdirSync(join(folder, 'images'))
    .sort()
    .flatMap((image) =>
      readFileSync(join(folder, 'labels', `${parse(image).name}.txt`), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line, place): Example => {
          const [label, ...box] = line.split(' ').map(Number);
          return {
            id: `${name} ${image} ${place}`,
            label,
            pixels: () => cutOut(join(folder, 'images', image), box),
          };
        }),
    );
  return sampleOf(all.length, most, seeded(0, name)).map((place) => all[place]);
}

async function cutOut(file: string, [x, y, across, down]: number[]): Promise<Pixels> {
  const span = (middle: number, share: number, whole: number): [start: number, length: number] => {
    const length = Math.min(whole, Math.max(SMALLEST_SIDE, Math.round(share * whole)));
    return [Math.max(0, Math.min(whole - length, Math.round(middle * whole - length / 2))), length];
  };
  const size = await sharp(file).metadata();
  const [[left, width], [top, height]] = [span(x, across, size.width), span(y, down, size.height)];
  return (
    await decode(
      await sharp(file).extract({ left, top, width, height }).png({ compressionLevel: 0 }).toBuffer(),
    )
  ).pixels;
}
