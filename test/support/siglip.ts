import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import sharp from 'sharp';
import { SIGLIP } from '../../src/main/domain/machine/model';
import { write } from './files';
import { lacking } from './lacking';

/** Where this machine's user has it. */
const OWN = join(envPaths('labelpick', { suffix: '' }).data, 'models', SIGLIP.name);

/** Returns the link that lends it to a test's home. */
export function lendSiglip(home, skip) {
  if (!existsSync(join(OWN, 'text.onnx')))
    skip(lacking('The tests of search need SigLIP. Run "npx labelpick setup search".'));
  const lent = join(home, 'models', SIGLIP.name);
  mkdirSync(dirname(lent), { recursive: true });
  symlinkSync(OWN, lent, 'junction');
  return lent;
}

/** Pictures that words can tell apart: `red circle.png`, and so on. */
export async function writeShapes(folder) {
  const shapes = { circle: '<circle cx="64" cy="64" r="40"/>', triangle: '<path d="M64 20 110 104H18z"/>' };
  for (const colour of ['red', 'blue', 'green']) {
    for (const [name, shape] of Object.entries(shapes)) {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="224" height="224" viewBox="0 0 128 128"><rect width="128" height="128" fill="white"/><g fill="${colour}">${shape}</g></svg>`;
      write(join(folder, colour, `${name}.png`), await sharp(Buffer.from(svg)).png().toBuffer());
    }
  }
  return folder;
}
