import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pMap from 'p-map';
import { seeded, shuffled } from '../../src/main/compute/random';
import { withNoise } from '../../src/main/images/damage';
import { toSharp } from '../../src/main/images/pixels';
import { readIdx } from './idx';
import { DATA } from './places';

const LABELED = 600;

/** Writes 600 labeled MNIST images and a pool, as a user would have them. The noisy ones are named so. */
export async function writeMnist(
  folder: string,
  { pool, noisy, seed }: { pool: number; noisy: number; seed: number },
) {
  const random = seeded(seed, 'mnist files');
  const drawn = shuffled(readIdx(join(DATA, 'mnist'), 'train'), random).slice(0, LABELED + pool);
  const files = drawn.map(({ pixels, label }, index) => {
    if (index < LABELED) return { pixels, path: `labeled/${label}/${index}.png` };
    if (index < LABELED + noisy)
      return { pixels: withNoise(pixels, 1, random), path: `pool/noisy-${index}.png` };
    return { pixels, path: `pool/${index}.png` };
  });
  for (const parent of new Set(files.map(({ path }) => dirname(path))))
    await mkdir(join(folder, parent), { recursive: true });
  await pMap(files, ({ pixels, path }) => toSharp(pixels).toFile(join(folder, path)), { concurrency: 8 });
  return { pool: join(folder, 'pool'), labels: join(folder, 'labeled') };
}
