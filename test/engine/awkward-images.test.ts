// The fixtures are one picture, saved in awkward ways. Those with awkward names have white marks on its ground.
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { least, range, sum } from 'd3-array';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { pictureOf } from '../../src/main/app/browse/pictures';
import { createWork } from '../../src/main/common/control/work';
import { rowOf } from '../../src/main/compute/matrix';
import { readClassList } from '../../src/main/formats/tables/lists';
import { decode } from '../../src/main/images/decode';
import { reshape } from '../../src/main/images/pixels';
import { featureSource, featuresOf } from '../../src/main/sources/features/item-features';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, write } from '../support/files';
import { meanDifference } from '../support/numbers';
import { deliver } from '../support/vendors';

const SAME =
  `reference.png exif-3.jpg exif-5.jpg exif-6.jpg exif-8.jpg alpha.png alpha-palette.png photo.heic photo-rotated.heic
  rgb24.bmp palette8.bmp v5-header.bmp really-png.jpg really-webp.jpg really-bmp.jpg`.split(/\s+/);
// These differ a little by nature: print colours are duller, and greys are mixed in several ways.
const GREY = ['grey16.png', 'grey16.tif', 'grey12-in-16.png', 'grey12-in-16.tif'];
const NEAR = ['cmyk.jpg', ...GREY];
/** The first has one mark, and the last nine. */
const MARKED = [
  ...['UPPER.JPG', 'a#1.jpg', 'cat+dog 100%.jpg', 'x%20y.jpg', 'x y.jpg'].map((name) => `names/${name}`),
  ...['a/001.jpg', 'b/001.jpg', 'a/001.png'].map((name) => `same-name/${name}`),
  'mac/pic.jpg',
];
const REFERENCE = readFileSync(join(FIXTURES, 'images/reference.png'));
const MARKS = Object.fromEntries(
  [...SAME, ...NEAR, ...MARKED].map((path) => [path, MARKED.indexOf(path) + 1]),
);

const { api, run, engine } = startEngine();
const folder = newFolder();
const [project, order] = [join(folder, 'odd.labelpick'), join(folder, 'order')];
let picks;

beforeAll(async () => {
  await run(api.add({ project, pool: join(FIXTURES, 'images'), features: 'builtin' }));
  ({ picks } = await run(api.select({ project, strategy: 'random', budget: 29 })));
  const classes = await readClassList(join(FIXTURES, 'labels/classes-excel-utf8.csv'));
  await run(api.export({ project, format: 'folder', out: order, classes }));
});

/** What the grid and the viewer show of a file, and what the vendor gets. */
async function picturesOf(path) {
  const { hash, rank } = picks.find((pick) => pick.path === path);
  const shown = ['thumbnail', 'preview', 'original'].map((size) =>
    pictureOf(engine.open(project), hash, size),
  );
  const file = join(order, 'images', filesIn(join(order, 'images'))[rank - 1]);
  return { shown: (await Promise.all(shown)).map(({ bytes }) => bytes), sent: readFileSync(file), file };
}

async function differenceFromReference(bytes, channels) {
  const small = async (image) =>
    (await reshape((await decode(image)).pixels, { width: 96, height: 64, channels })).data;
  return meanDifference(await small(bytes), await small(REFERENCE));
}

async function marksOn(bytes) {
  const grey = await sharp(bytes).resize(192, 128).greyscale().raw().toBuffer();
  return sum(range(9), (mark) => grey[116 * 192 + 12 + 16 * mark] > 200);
}

test('29 files are images, two are listed as unreadable, and sidecars are ignored', async () => {
  expect(
    (await imagesIn(api, project)).map(({ path, width, height }) => [path, width, height]).sort(),
  ).toEqual(
    Object.keys(MARKS)
      .map((path) => [path, 192, 128])
      .sort(),
  );
  expect((await api.status({ project })).skipped).toMatchObject([
    { path: 'empty.jpg', reason: 'The file is empty.' },
    { path: 'truncated.jpg', reason: expect.stringContaining('damaged or incomplete') },
  ]);
});

test.each([...SAME, ...NEAR])(
  '%s is the reference picture, in the window and in the export',
  async (path) => {
    const { shown, sent, file } = await picturesOf(path);
    for (const bytes of [...shown, sent])
      expect(await differenceFromReference(bytes, GREY.includes(path) ? 1 : 3)).toBeLessThan(
        NEAR.includes(path) ? 10 : 2,
      );
    expect(await sharp(sent).metadata()).toMatchObject({
      width: 192,
      height: 128,
      format: { '.jpg': 'jpeg', '.png': 'png' }[extname(file)],
    });
    const { exif, orientation } = await sharp(sent).metadata();
    expect([exif, orientation]).toEqual([undefined, undefined]);
  },
);

test.each(MARKED)('%s is not taken for another', async (path) => {
  const { shown, sent } = await picturesOf(path);
  for (const bytes of [...shown, sent]) expect(await marksOn(bytes)).toBe(MARKS[path]);
});

test('their features are nearer to a plain copy’s than to those of the picture read wrongly', async () => {
  const plain = newFolder();
  const versions = {
    colour: (image) => image,
    grey: (image) => image.greyscale(),
    turned: (image) => image.rotate(90),
    upsideDown: (image) => image.rotate(180),
    inverted: (image) => image.negate(),
    dark: (image) => image.greyscale().linear(1 / 16, 0),
  };
  for (const [name, change] of Object.entries(versions))
    write(join(plain, 'pool', `${name}.png`), await change(sharp(REFERENCE)).png().toBuffer());
  await run(api.add({ project: plain, pool: join(plain, 'pool'), features: 'builtin' }));
  const featuresIn = async (name) => {
    const [opened, work, images] = [engine.open(name), createWork(), await imagesIn(api, name)];
    const features = await featuresOf(images, featureSource(opened.db, work).source, opened, work);
    return new Map(images.map(({ path }, row) => [path, rowOf(features, row)]));
  };
  const [awkward, known] = [await featuresIn(project), await featuresIn(plain)];

  for (const path of [...SAME, ...NEAR]) {
    const [nearest] = least(known, ([, features]) => meanDifference(features, awkward.get(path)));
    expect(nearest, path).toBe(GREY.includes(path) ? 'grey.png' : 'colour.png');
  }
});

test('the vendor is offered the classes as written, and each answer comes back to its own file', async () => {
  const file = await deliver(order, ['folder', 'filled.csv'], async (image, classes) => {
    expect(classes.toSorted()).toEqual(['château', 'house', 'shed, wooden']);
    return [String(await marksOn(image))];
  });
  await run(api.receive({ project, file }));
  const labels = new Map((await api.marks({ project })).labels);
  expect(Object.fromEntries(picks.map(({ id, path }) => [path, Number(labels.get(id))]))).toEqual(MARKS);
});
