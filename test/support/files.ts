import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import sharp from 'sharp';
import { toPixels, toSharp } from '../../src/main/images/pixels';

export const FIXTURES = join(import.meta.dirname, '../fixtures');
const SAMPLE = join(import.meta.dirname, '../../resources/sample');
const SIDE = 28;

/** Within the test run's own home, which is removed afterwards. */
export function newFolder(parent = process.env.LABELPICK_HOME) {
  return realpathSync(mkdtempSync(join(parent, 'case-')));
}

export function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export function readCsv(file) {
  return Papa.parse(readFileSync(file, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

export function filesIn(folder) {
  return readdirSync(folder).sort();
}

/** The bundled Fashion-MNIST images. The first 600 have a label. */
export async function fashion() {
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
export async function writeDataset(folder, { pool, labeled }) {
  const images = await fashion();
  const save = async ({ pixels }, path) => write(join(folder, path), await toSharp(pixels).png().toBuffer());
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
