import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { digest } from '../../src/main/common/digest';
import { decode } from '../../src/main/images/decode';
import { readPage } from '../../src/main/sources/page-file';
import { imagesIn, labelsIn, startEngine } from '../support/engine';
import { newFolder, readCsv, write } from '../support/files';

const { api, run } = startEngine();

/** Each page is all of its own `grey`. Its other keys are tags: a number, a text, some fractions or a directory. */
function tiffOf(pages, { isBig = false } = {}) {
  const [word, parts] = [isBig ? 8 : 4, []];
  const number = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');
  function add(bytes) {
    parts.push(bytes);
    return 2 * word + Buffer.concat(parts).length - bytes.length;
  }
  function fieldOf(value) {
    if (typeof value === 'string') return [2, value.length + 1, Buffer.from(`${value}\0`)];
    if (Array.isArray(value))
      return [5, value.length, Buffer.concat(value.flatMap((top) => [number(top, 4), number(1, 4)]))];
    return typeof value === 'number'
      ? [4, 1, number(value, 4)]
      : [isBig ? 18 : 13, 1, number(addDirectory(value, 0), word)];
  }
  function addDirectory(tags, next) {
    const fields = Object.entries(tags).flatMap(([tag, value]) => {
      const [type, count, bytes] = fieldOf(value);
      const inline = bytes.length > word ? number(add(bytes), word) : Buffer.concat([bytes], word);
      return [number(Number(tag), 2), number(type, 2), number(count, word), inline];
    });
    return add(Buffer.concat([number(fields.length / 4, isBig ? 8 : 2), ...fields, number(next, word)]));
  }
  const first = pages.reduceRight((next, { grey = 0, side = 32, isTiled, ...tags }) => {
    const [start, length] = [add(Buffer.alloc(side ** 2, grey)), side ** 2];
    const data = isTiled ? { 322: side, 323: side, 324: start, 325: length } : { 273: start, 279: length };
    return addDirectory({ 256: side, 257: side, 258: 8, 262: 1, ...data, ...tags }, next);
  }, 0);
  return Buffer.concat([
    Buffer.from(isBig ? '4d4d002b00080000' : '4d4d002a', 'hex'),
    number(first, word),
    ...parts,
  ]);
}

const stack = (length, description) =>
  range(length).map((grey) => ({ grey, ...(grey === 0 && description && { 270: description }) }));

test.each([
  ['pages of any size', [{ grey: 1 }, { grey: 2, side: 16 }], [1, 2]],
  ['a thumbnail and a mask', [{ grey: 1 }, { 254: 1, side: 16 }, { 254: 4 }, { grey: 2 }], [1, 2]],
  ['a thumbnail first', [{ 254: 1, side: 16 }, { grey: 1 }], [1]],
  [
    'unmarked levels',
    [
      { grey: 1, isTiled: true },
      { side: 16, isTiled: true },
    ],
    [1],
  ],
  ["a slide's label", stack(3, 'Aperio Image Library v11'), [0]],
  ["ImageJ's channels", stack(6, 'ImageJ=1.54f\nimages=6\nchannels=3\nslices=2\n'), [0, 3], 'channels'],
  [
    "OME's channels",
    stack(6, '<Pixels DimensionOrder="XYZCT" SizeC="3" SizeT="1" SizeZ="2">'),
    [0, 1],
    'channels',
  ],
  ["tifffile's channels", stack(4, '{"shape": [2, 2, 32, 32], "axes": "TCYX"}'), [0, 2], 'channels'],
  ['planes that only ImageJ finds', stack(1, 'ImageJ=1.54f\nimages=6\n'), [0], 'further 5 planes'],
])('a TIFF with %s has its pages, and says what they leave out', async (_, pages, greys, leftOut) => {
  const bytes = tiffOf(pages);
  const [file, first] = [write(join(newFolder(), 'a.tif'), bytes), await decode(bytes)];
  const later = range(2, (first.outline?.pages ?? 1) + 1).map((page) => decode(readPage({ file, page })));
  expect([first, ...(await Promise.all(later))].map(({ pixels }) => pixels.data[0])).toEqual(greys);
  expect(first.outline?.leftOut).toEqual(leftOut && expect.stringContaining(leftOut));
});

test.each([false, true])("a TIFF's EXIF holds for all its pages (BigTIFF: %s)", async (isBig) => {
  const exif = {
    271: 'Canon',
    272: 'EOS R5',
    34665: { 36867: '2024:03:05 10:11:12' },
    34853: { 1: 'S', 2: [33, 30, 0], 3: 'E', 4: [151, 15, 0] },
  };
  const file = write(join(newFolder(), 'a.tif'), tiffOf([exif, {}], { isBig }));
  for (const bytes of [tiffOf([exif], { isBig }), readFileSync(file), readPage({ file, page: 2 })])
    expect((await decode(bytes)).capture).toEqual({
      taken: Date.parse('2024-03-05T10:11:12Z'),
      camera: 'Canon EOS R5',
      latitude: -33.5,
      longitude: 151.25,
    });
});

test('the hash of a page, by which saved projects know it, stays as it is', () => {
  const file = write(join(newFolder(), 'a.tif'), tiffOf(stack(2)));
  expect(digest(readPage({ file, page: 2 }))).toMatchInlineSnapshot(
    `"89021ecf2293f5f263ed201a2635989b4500e5fa813e8056f713c1f91310a326"`,
  );
});

test('pages are sent, labeled and exported, and keep their labels when one is put between them', async () => {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p'), join(folder, 'pool')];
  const save = (name, ...greys) => write(join(pool, name), tiffOf(greys.map((grey) => ({ grey }))));
  const greyOf = async (...path) =>
    (await sharp(join(folder, ...path), { pages: -1 }).stats()).channels[0].mean;
  const file = save('a.tif', 10, 20, 30);
  save('private.tif', 200, 210);
  await run(api.add({ project, pool, features: 'builtin' }));
  expect(await imagesIn(api, project)).toContainEqual(
    expect.objectContaining({ path: 'a.tif', hash: digest(readFileSync(file)) }),
  );

  await run(api.decideByLists({ project, exclude: write(join(folder, 'private.txt'), 'private') }));
  await run(api.select({ project, strategy: 'random', budget: 3 }));
  await run(
    api.export({ project, format: 'folder', out: join(folder, 'order'), classes: ['10', '20', '30'] }),
  );
  const rows = readCsv(join(folder, 'order/batch.csv')).map(
    async (row) => `${row.key},${await greyOf('order', row.file)}`,
  );
  await run(
    api.receive({
      project,
      file: write(join(folder, 'a.csv'), ['key,label', ...(await Promise.all(rows))].join('\n')),
    }),
  );

  save('a.tif', 10, 90, 20, 30);
  save('private.tif', 200, 210, 220);
  expect(await run(api.add({ project }))).toMatchObject({ pool: 1, excluded: 3 });
  expect(await labelsIn(api, project)).toEqual({ 'a.tif': '10', 'a.tif#page=3': '20', 'a.tif#page=4': '30' });
  await run(api.export({ project, format: 'dataset', out: join(folder, 'set') }));
  const exported = readCsv(join(folder, 'set/labels.csv'));
  expect(await Promise.all(exported.map((row) => greyOf('set', row.file)))).toEqual(
    exported.map(({ label }) => Number(label)),
  );
  expect(exported).toHaveLength(3);
});
