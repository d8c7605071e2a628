import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import sharp, { type Sharp } from 'sharp';
import { seeded } from '../../src/main/compute/random';
import { withNoise } from '../../src/main/images/damage';
import { toPixels, toSharp, type Pixels } from '../../src/main/images/pixels';

export const FIXTURES = join(import.meta.dirname, '../fixtures');
const SAMPLE = join(import.meta.dirname, '../../resources/sample');
const SIDE = 28;

/** Within the test run's own home, which is removed afterwards. */
export function newFolder(parent = process.env.LABELPICK_HOME ?? tmpdir()) {
  return realpathSync(mkdtempSync(join(parent, 'case-')));
}

export function write(file: string, content: string | Uint8Array) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export function readCsv(file: string) {
  return Papa.parse<Record<string, string>>(readFileSync(file, 'utf8'), {
    header: true,
    skipEmptyLines: true,
  }).data;
}

export function filesIn(folder: string) {
  return readdirSync(folder).sort();
}

interface Garment {
  pixels: Pixels;
  label: number;
  name: string;
  png?: Promise<Buffer>;
}

let sample: Promise<Garment[]> | undefined;

/** The bundled Fashion-MNIST images. The sample labels the first 600, which are undamaged. */
export function fashion() {
  return (sample ??= readSample());
}

async function readSample(): Promise<Garment[]> {
  const { classes, labels } = JSON.parse(readFileSync(join(SAMPLE, 'labels.json'), 'utf8'));
  const { data, height } = await toPixels(sharp(join(SAMPLE, 'images.png')), 1);
  return Array.from({ length: height / SIDE }, (_, index) => ({
    pixels: {
      width: SIDE,
      height: SIDE,
      channels: 1,
      data: data.subarray(index * SIDE ** 2, (index + 1) * SIDE ** 2),
    },
    label: labels[index],
    name: classes[labels[index]],
  }));
}

/** Writes `pool/N.png` and `labeled/CLASS/N.png`, as a user would have them. */
export async function writeDataset(folder: string, { pool, labeled }: { pool: number; labeled: number }) {
  const images = await fashion();
  const save = async (image: Garment, path: string) =>
    write(join(folder, path), await (image.png ??= toSharp(image.pixels).png().toBuffer()));
  await Promise.all([
    ...images.slice(0, labeled).map((image, index) => save(image, `labeled/${image.name}/${index}.png`)),
    ...images.slice(600, 600 + pool).map((image, index) => save(image, `pool/${index}.png`)),
  ]);
  return {
    folder,
    project: join(folder, 'shop.labelpick'),
    pool: join(folder, 'pool'),
    labels: join(folder, 'labeled'),
  };
}

/** The sample's labeled images are its only undamaged ones. This splits them, and spoils a known few. */
export async function writeFlawedDataset(folder: string, { withoutClass }: { withoutClass?: string } = {}) {
  const images = await fashion();
  const [pool, labels] = [join(folder, 'pool'), join(folder, 'labeled')];
  const save = async (image: Sharp, file: string) => write(file, await image.png().toBuffer());
  const flaws: Record<string, (pixels: Pixels, index: number) => Sharp> = {
    blurry: (pixels) => toSharp(pixels).blur(2.5),
    dark: (pixels) => toSharp(pixels).linear(0.15, 0),
    bright: (pixels) => toSharp(pixels).linear(0.15, 215),
    blank: (pixels, index) => toSharp(pixels).linear(0, index % 256),
    noisy: (pixels, index) => toSharp(withNoise(pixels, 0.4, seeded(index))),
    oddSize: (pixels) => toSharp(pixels).resize(140, 28, { fit: 'contain' }),
  };
  const kinds = Object.keys(flaws);
  for (const [index, { pixels, name }] of images.slice(0, 600).entries()) {
    const flaw = kinds[Math.floor((index - 570) / 5)];
    if (flaw) await save(flaws[flaw](pixels, index), join(pool, `${flaw}/${index}.png`));
    else if (index >= 200 || name === withoutClass)
      await save(toSharp(pixels), join(pool, `${name}/${index}.png`));
    else await save(toSharp(pixels), join(labels, `${name}/${index}.png`));
  }
  await save(toSharp(images[200].pixels), join(pool, 'exactDuplicates/200.png'));
  await save(toSharp(images[201].pixels).linear(0.97, 0), join(pool, 'nearDuplicates/201.png'));
  return { folder, project: join(folder, 'shop.labelpick'), pool, labels };
}

/** The pool's PNG files that a package's images are copies of, in the order of the copies' names. */
export async function originalsOf(order: string, pool: string) {
  const pixelsOf = async (file: string) =>
    (await sharp(readFileSync(file)).greyscale().raw().toBuffer()).toString('base64');
  const names = filesIn(pool).filter((name) => name.endsWith('.png'));
  const originals = new Map(
    await Promise.all(names.map(async (name) => [await pixelsOf(join(pool, name)), name] as const)),
  );
  const copies = filesIn(join(order, 'images')).map((name) => join(order, 'images', name));
  return Promise.all(copies.map(async (file) => originals.get(await pixelsOf(file))));
}
