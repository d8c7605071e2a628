import { join } from 'node:path';
import sharp from 'sharp';
import { write } from './files';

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
