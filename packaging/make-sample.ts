// Writes resources/sample from Fashion-MNIST's IDX files: npx tsx packaging/make-sample.ts FOLDER
import { writeFile } from 'node:fs/promises';
import { readIdx } from '../bench/support/idx';
import { toSharp } from '../src/main/images/pixels';

const LABELED = 600;
const POOL = 2000;
const CLASSES = [
  'T-shirt',
  'trouser',
  'pullover',
  'dress',
  'coat',
  'sandal',
  'shirt',
  'sneaker',
  'bag',
  'ankle boot',
];

const images = readIdx(process.argv[2], 't10k').slice(0, LABELED + POOL);
const { pixels } = images[0];
const column = {
  ...pixels,
  height: pixels.height * images.length,
  data: Buffer.concat(images.map((image) => image.pixels.data)),
};
await toSharp(column)
  .png({ compressionLevel: 9, adaptiveFiltering: true })
  .toFile('resources/sample/images.png');
const labels = images.slice(0, LABELED).map(({ label }) => label);
await writeFile('resources/sample/labels.json', `${JSON.stringify({ classes: CLASSES, labels })}\n`);
