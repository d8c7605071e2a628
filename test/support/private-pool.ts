// A pool whose pictures show their own numbers, so that a package can be judged by its pixels alone.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { range, sort } from 'd3-array';
import { toSharp } from '../../src/main/images/pixels';
import { HEIGHT, numberedFrame, numberIn, WIDTH } from './clips';
import { newFolder, write } from './files';

export async function writeNumbered(file, number) {
  const image = toSharp({ width: WIDTH, height: HEIGHT, channels: 1, data: numberedFrame(number) });
  return write(file, await image.toFormat(file.endsWith('.jpg') ? 'jpeg' : 'png').toBuffer());
}

/** Of every picture in a package, under `images` or `examples`, whatever its name. */
export async function numbersIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(png|jpg)$/.test(name));
  const numbersUnder = async (part) =>
    sort(
      await Promise.all(
        files.filter((name) => name.includes(part)).map((name) => numberIn(join(folder, name))),
      ),
    );
  const [all, images, examples] = await Promise.all(['', 'images', 'examples'].map(numbersUnder));
  return { all, images, examples };
}

export const isShared = (number) => number % 2 === 0;

/** The pool has 0 to 23, with those from 18 in `private`. 100 to 111 are labeled. The table shares the even ones. */
export async function writePrivatePool(folder = newFolder()) {
  const files = new Map([
    ...range(24).map((number) => [
      `pool/${number < 18 ? 'open' : 'private'}/${number}.${number % 3 ? 'png' : 'jpg'}`,
      number,
    ]),
    ...range(100, 112).map((number) => [`labeled/${number < 106 ? 'cat' : 'dog'}/${number}.png`, number]),
  ]);
  await Promise.all([...files].map(([path, number]) => writeNumbered(join(folder, path), number)));
  const rows = new Map([...files].map(([path, number]) => [path, isShared(number) ? 'yes' : 'no']));
  const table = join(folder, 'share.csv');
  const saveTable = (...more) => write(table, [['path', 'Share'], ...rows, ...more].join('\n'));
  saveTable();
  return {
    folder,
    project: join(folder, 'p.labelpick'),
    pool: join(folder, 'pool'),
    labels: join(folder, 'labeled'),
    table,
    files,
    rows,
    saveTable,
    pathOf: (number) => [...files].find(([, own]) => own === number)[0],
  };
}
