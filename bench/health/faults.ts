// Known damage, made without the product's own code, so that the flags are not judged on their own idea of it.
import sharp, { type Sharp } from 'sharp';
import { between, normals, type Random } from '../../src/main/compute/random';

type Fault = (file: string, random: Random) => Sharp | Promise<Sharp>;

const SIZE = { width: 120, height: 160, channels: 3 } as const;

function withGrain(values: Uint8Array, deviation: number, random: Random): Sharp {
  const grain = normals(values.length, 255 * deviation, random);
  return sharp(
    Uint8ClampedArray.from(values, (value, i) => value + grain[i]),
    { raw: SIZE },
  );
}

/** Each replaces a photograph. */
export const FAULTS = {
  blurry: (file, random) => sharp(file).blur(between(1.5, 4, random)),
  dark: (file, random) => sharp(file).linear(between(0.06, 0.25, random), 0),
  bright(file, random) {
    const glare = between(0.75, 0.94, random);
    return sharp(file).linear(between(1, 1.5, random) * (1 - glare), 255 * glare);
  },
  async blank(_, random) {
    const [r, g, b] = [0, 0, 0].map(() => between(0, 255, random));
    const flat = sharp({ create: { ...SIZE, background: { r, g, b } } });
    return withGrain(await flat.raw().toBuffer(), between(0, 0.01, random), random);
  },
  noisy: async (file, random) =>
    withGrain(await sharp(file).raw().toBuffer(), between(0.08, 0.5, random), random),
  oddSize(file, random) {
    const [across, down] = [
      [0.2, 0.2],
      [1, 0.15],
      [0.25, 1],
    ][Math.floor(3 * random())].map((share) => (share < 1 ? share * between(0.7, 1.2, random) : share));
    return sharp(file).resize(Math.round(across * SIZE.width), Math.round(down * SIZE.height));
  },
} satisfies Record<string, Fault>;

/** The same picture as people pass it on: saved again, shrunk, trimmed or brightened. */
export function nearCopy(file: string, random: Random): Sharp {
  const changes = [
    (image: Sharp) => image.jpeg({ quality: Math.round(between(60, 80, random)) }),
    (image: Sharp) =>
      image.resize(Math.round(SIZE.width * between(0.75, 0.95, random))).jpeg({ quality: 90 }),
    (image: Sharp) => image.extract({ left: 2, top: 2, width: 116, height: 155 }).jpeg({ quality: 90 }),
    (image: Sharp) => image.linear(between(0.9, 1.1, random), 3).jpeg({ quality: 90 }),
  ];
  return changes[Math.floor(changes.length * random())](sharp(file));
}
