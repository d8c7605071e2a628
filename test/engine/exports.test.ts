import { copyFileSync, readFileSync } from 'node:fs';
import { basename, extname, join, parse } from 'node:path';
import { groups, range } from 'd3-array';
import fc from 'fast-check';
import { load } from 'js-yaml';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { amend } from '../../src/main/app/labels/amend';
import { ClassBook } from '../../src/main/app/labels/class-book';
import { validationBursts } from '../../src/main/app/send/splits';
import { addAct } from '../../src/main/store/acts';
import { builtInLabelSource } from '../../src/main/store/label-sources';
import { addStatements } from '../../src/main/store/statements';
import { BOX_WRITERS } from '../support/box-files';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, readCsv, write, writeDataset } from '../support/files';
import { HEIGHT, netpbm, samplesOf, tiff, WIDTH } from '../support/image-files';
import { ownerOf, truthOf } from '../support/owner';

const { api, run, engine } = startEngine();
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const numberIn = (path) => parseInt(basename(path));

async function exported(project, format) {
  const out = join(newFolder(), 'out');
  return { out, ...(await run(api.export({ project, format, out }))) };
}

function setBursts(project, bursts) {
  const { db } = engine.open(project);
  db.exec('DELETE FROM bursts');
  for (const ids of bursts)
    for (const id of ids) db.prepare('INSERT INTO bursts VALUES (?, ?)').run(id, ids[0]);
}

/** As an audit would let it. */
function labelAsModel(project, ids, name) {
  const { db } = engine.open(project);
  amend(db, {}, () => {
    const value = new ClassBook(db).stored({ tags: [name], objects: [] });
    addStatements(
      db,
      { act: addAct(db, 'edit', 'Label'), labelSource: builtInLabelSource(db, 'model'), authority: 'model' },
      ids.map((itemId) => ({ itemId, kind: 'label', value })),
    );
  });
}

describe('the images of a dataset', () => {
  const deep = Uint16Array.from({ length: WIDTH * HEIGHT }, (_, at) => 30_000 + at);
  const grey16 = () =>
    sharp(deep, { raw: { width: WIDTH, height: HEIGHT, channels: 1 } }).toColourspace('grey16');
  const photo = () => sharp(join(FIXTURES, 'images/reference.png')).resize(WIDTH, HEIGHT);
  async function awkwardPool() {
    const pool = newFolder();
    const files = {
      'deep.tif': await grey16().tiff({ compression: 'lzw' }).toBuffer(),
      'float.tiff': tiff(samplesOf(Float32Array, (value) => value - 7)),
      'turned16.png': await grey16()
        .withMetadata({ orientation: 6 })
        .toColourspace('grey16')
        .png()
        .toBuffer(),
      'camera.jpeg': await photo()
        .withExif({ IFD0: { Make: 'Reconyx' } })
        .jpeg()
        .toBuffer(),
      'turned.jpg': await photo().withMetadata({ orientation: 8 }).jpeg().toBuffer(),
      'misnamed.jpg': await photo().webp().toBuffer(),
      'grey.pgm': netpbm(5, 255, Buffer.from([...deep])),
      'phone.heic': readFileSync(join(FIXTURES, 'images/photo.heic')),
    };
    for (const [name, bytes] of Object.entries(files)) write(join(pool, name), bytes);
    return { pool, files, project: join(newFolder(), 'p') };
  }
  const fates = (out, rows, files) =>
    Object.fromEntries(
      rows.map(({ file, path }) => [
        path,
        `${readFileSync(join(out, file)).equals(files[path]) ? 'same' : 'other'} ${extname(file)}`,
      ]),
    );
  const AS_CLASSES = {
    'deep.tif': 'same .tif',
    'float.tiff': 'same .tif',
    'turned16.png': 'same .png',
    'camera.jpeg': 'same .jpg',
    'turned.jpg': 'same .jpg',
    'misnamed.jpg': 'same .webp',
    'grey.pgm': 'same .pgm',
    'phone.heic': 'other .jpg',
  };

  test('are their own bytes, unless no trainer opens those', async () => {
    const { project, pool, files } = await awkwardPool();
    const rows = Object.keys(files).map((name) => `${name},owl`);
    await run(
      api.add({ project, pool, labels: write(join(newFolder(), 'a.csv'), `path,label\n${rows.join('\n')}`) }),
    );
    const { out, warnings } = await exported(project, 'dataset');
    const table = readCsv(join(out, 'labels.csv'));
    expect(fates(out, table, files)).toEqual(AS_CLASSES);
    expect(warnings).toEqual([expect.stringMatching(/1 image as JPEG or PNG.*phone\.heic/)]);
    expect(new Set(table.map((row) => row.label_source))).toEqual(new Set(['owner']));
    expect(
      readFileSync(join(out, 'train/metadata.jsonl'), 'utf8').match(/"label_source":"owner"/g),
    ).toHaveLength(8);
  });

  test('are upright under boxes, with all their 16 bits', async () => {
    const { project, pool, files } = await awkwardPool();
    const boxes = [{ class: 'fox', x: 1, y: 1, width: 2, height: 2 }];
    const images = Object.keys(files).map((name) => ({ name, width: 8, height: 8, boxes }));
    await run(api.add({ project, pool, labels: BOX_WRITERS.yolo(newFolder(), images) }));
    const { out } = await exported(project, 'yolo');
    const table = readCsv(join(out, 'paths.csv'));
    expect(fates(out, table, files)).toEqual({
      ...AS_CLASSES,
      'turned16.png': 'other .png',
      'turned.jpg': 'other .jpg',
      'grey.pgm': 'other .png',
    });
    const turned = join(out, table.find(({ path }) => path === 'turned16.png').file);
    const valuesOf = (image) => image.toColourspace('grey16').raw({ depth: 'ushort' }).toBuffer();
    expect(await sharp(turned).metadata()).toMatchObject({ width: HEIGHT, height: WIDTH, depth: 'ushort' });
    expect(await valuesOf(sharp(turned))).toEqual(await valuesOf(grey16().rotate(90)));
  });
});

describe('a dataset of boxes', () => {
  const box = (name) => ({ class: name, x: 2, y: 4, width: 7, height: 12 });

  /** The list of its labels has the classes out of alphabetical order, and one that no image has. */
  async function boxProject() {
    const { project, pool } = await writeDataset(newFolder(), { pool: 24, labeled: 0 });
    const labels = newFolder();
    write(join(labels, 'data.yaml'), 'names: [owl, bat, fox]');
    for (const number of range(20))
      write(join(labels, `labels/${number}.txt`), `${number % 2 ? 0 : 2} .5 .5 .2 .2`);
    await run(api.add({ project, pool, labels: join(labels, 'data.yaml') }));
    const ids = new Map((await imagesIn(api, project)).map(({ id, path }) => [numberIn(path), id]));
    /** The class that the project then has for each image, by its number. */
    async function predicted(predictions) {
      await run(api.add({ project, predictions: null }));
      await run(api.add({ project, predictions }));
      const rows = engine
        .open(project)
        .db.prepare(
          "SELECT path, value ->> '$.objects[0].class' FROM predictions JOIN items ON id = item_id",
        );
      return Object.fromEntries(
        rows
          .raw()
          .all()
          .map(([path, name]) => [numberIn(path), name]),
      );
    }
    return { project, pool, ids, predicted };
  }
  const namesIn = (out) => load(readFileSync(join(out, 'data.yaml'), 'utf8')).names;
  const results = (entries) =>
    write(
      join(newFolder(), 'results.json'),
      JSON.stringify(
        entries.map(([image_id, category_id]) => ({
          image_id,
          category_id,
          bbox: [2, 4, 7, 12],
          score: 0.9,
        })),
      ),
    );

  test('with no test sample, YOLO validates on whole bursts, and never on what it trains on', async () => {
    const { project, ids } = await boxProject();
    setBursts(
      project,
      range(5).map((burst) => range(4).map((frame) => ids.get(4 * burst + frame))),
    );
    const { out } = await exported(project, 'yolo');
    const table = readCsv(join(out, 'paths.csv'));
    const val = table.filter(({ split }) => split === 'val');
    expect(load(readFileSync(join(out, 'data.yaml'), 'utf8'))).toMatchObject({
      train: 'images/train',
      val: 'images/val',
    });
    expect([val.length, filesIn(join(out, 'labels/val')).length]).toEqual([4, 4]);
    expect(new Set(val.map(({ path }) => Math.floor(numberIn(path) / 4))).size).toBe(1);
    expect(new Set(table.map((row) => row.label_source))).toEqual(new Set(['owner']));

    setBursts(project, [[...ids.values()]]);
    const single = await exported(project, 'yolo');
    expect(load(readFileSync(join(single.out, 'data.yaml'), 'utf8')).val).toBeUndefined();
    expect(single.warnings).toEqual([expect.stringContaining('all of one burst')]);
  });

  test('any bursts leave something to validate on, and most of every class to train on if they can', () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.nat(30), fc.subarray(['a', 'b', 'c'])), {
          minLength: 1,
          maxLength: 80,
          size: 'max',
        }),
        (drawn) => {
          const images = drawn.map(([burst, classes]) => ({
            burst: `${burst}`,
            authority: 'owner',
            label: { tags: classes, objects: [] },
          }));
          const [val, bursts] = [validationBursts(images), groups(images, ({ burst }) => burst).length];
          expect([val.size > 0, val.size < bursts]).toEqual([bursts > 1, true]);
          expect(validationBursts(images.toReversed())).toEqual(val);
          for (const name of val.size > 1 ? ['a', 'b', 'c'] : []) {
            const own = images.filter(({ label }) => label.tags.includes(name));
            expect(2 * own.filter(({ burst }) => val.has(burst)).length).toBeLessThanOrEqual(own.length);
          }
        },
      ),
    ));

  test('a class keeps its number through every export, and a detector trained on one is understood', async () => {
    const { project, ids, predicted } = await boxProject();
    expect(namesIn((await exported(project, 'yolo')).out)).toEqual(['owl', 'bat', 'fox']);
    await run(
      api.label({
        project,
        ids: [ids.get(20)],
        label: { tags: [], objects: [{ class: 'ant', box: { x: 0.1, y: 0.1, width: 0.2, height: 0.2 } }] },
      }),
    );
    await run(api.renameClass({ project, from: 'owl', to: 'tawny owl' }));
    const { out } = await exported(project, 'yolo');
    expect(namesIn(out)).toEqual(['tawny owl', 'bat', 'fox', 'ant']);

    const [text, { file, path }] = [newFolder(), readCsv(join(out, 'paths.csv'))[0]];
    for (const [name, number] of [
      [21, 0],
      [22, 3],
      [parse(file).name, 2],
    ])
      write(join(text, `predict/labels/${name}.txt`), `${number} .5 .5 .2 .2 .9`);
    expect(await predicted(join(text, 'predict/labels'))).toEqual({
      21: 'tawny owl',
      22: 'ant',
      [numberIn(path)]: 'fox',
    });

    await run(api.renameClass({ project, from: 'tawny owl', to: 'fox' }));
    expect(namesIn((await exported(project, 'yolo')).out)).toEqual(['owl', 'bat', 'fox', 'ant']);
  });

  test('results with the ids of our COCO export find their images and classes', async () => {
    const { project, predicted } = await boxProject();
    const { out } = await exported(project, 'coco');
    const { images, categories } = readJson(out, 'annotations/instances_train.json');
    const idOf = (name) => categories.find((category) => category.name === name).id;
    expect([categories.map(({ id }) => id), images[0].label_source]).toEqual([[1, 2, 3], 'owner']);

    const some = images.slice(0, 3);
    const file = results(some.map(({ id }) => [id, idOf('owl')]));
    const expected = Object.fromEntries(some.map((image) => [numberIn(image.original_path), 'owl']));
    expect(await predicted(file)).toEqual(expected);
    copyFileSync(file, join(out, 'results.json'));
    expect(await predicted(join(out, 'results.json'))).toEqual(expected);
    expect(
      await predicted(
        results([
          [21, idOf('owl')],
          [22, idOf('bat')],
        ]),
      ),
    ).toEqual({ 21: 'owl', 22: 'bat' });
    // As a detector that counts its classes from 0 writes them.
    expect(
      await predicted(
        results([
          [21, 0],
          [22, 2],
        ]),
      ),
    ).toEqual({ 21: 'owl', 22: 'fox' });
  });

  test('boxes follow a file that is saved again, and wait while it is turned', async () => {
    const { project, pool } = await boxProject();
    const [saved, turned] = ['0.png', '1.png'].map((name) => readFileSync(join(pool, name)));
    async function labeledAfter(files) {
      for (const [name, bytes] of Object.entries(files)) write(join(pool, name), bytes);
      await run(api.add({ project }));
      const table = readCsv(join((await exported(project, 'yolo')).out, 'paths.csv'));
      return Object.keys(files).filter((name) => table.some(({ path }) => path === name));
    }
    const edited = {
      '0.png': await sharp(saved).png({ compressionLevel: 0 }).toBuffer(),
      '1.png': await sharp(turned).rotate(90).toBuffer(),
    };
    expect(await labeledAfter(edited)).toEqual(['0.png']);
    expect(await labeledAfter({ '1.png': turned })).toEqual(['1.png']);
  });

  test('COCO keeps the ids of the categories that it came with', async () => {
    const { project, pool } = await writeDataset(newFolder(), { pool: 2, labeled: 0 });
    const labels = BOX_WRITERS.coco(newFolder(), [
      { name: '0.png', width: 28, height: 28, boxes: [box('owl <7>')] },
    ]);
    await run(api.add({ project, pool, labels }));
    expect(readJson((await exported(project, 'coco')).out, 'annotations/instances_train.json')).toMatchObject(
      {
        categories: readJson(labels).categories,
        annotations: [{ category_id: 11 }],
      },
    );
  });
});

describe('the splits of classes', () => {
  const predictionsOf = async ({ project }) =>
    Object.fromEntries(
      readCsv(join((await exported(project, 'predictions')).out, 'predictions.csv')).map((row) => [
        basename(row.path),
        `${row.label} ${row.label_source} ${row.split}`.trim(),
      ]),
    );
  const testedIn = async (owner) =>
    Object.entries((await owner.dataset()).places).flatMap(([number, place]) =>
      place.startsWith('test/') ? Number(number) : [],
    );
  const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
  const testOf = ({ picks }) =>
    sorted(picks.flatMap(({ role, path }) => (role === 'test' ? numberIn(path) : [])));

  test('the predictions mark ties, give the split, and give a copy its label', async () => {
    const owner = await ownerOf(api);
    const order = await owner.send({ budget: 4, testSample: 1 });
    const [[tested], [tied, agreed]] = [order.test, order.train];
    await owner.receive(order.sheet(), { annotator: 'A' });
    await owner.receive(
      order.sheet((number) => truthOf(number + Number(number === tied))),
      { annotator: 'B' },
    );
    for (const number of [tested, tied, 24]) await owner.draw(`pool/copy of ${number}.png`, number);
    await owner.call('add');
    expect(await predictionsOf(owner)).toMatchObject({
      [`${tested}.png`]: `${truthOf(tested)} vendor test`,
      [`copy of ${tested}.png`]: `${truthOf(tested)} vendor test`,
      [`${agreed}.png`]: `${truthOf(agreed)} vendor train`,
      [`${tied}.png`]: 'tie train',
      [`copy of ${tied}.png`]: 'tie train',
      'copy of 24.png': 'fox owner train',
    });
  });

  test("a test image's burst is never trained on, and a model's label in it is in neither split", async () => {
    const owner = await ownerOf(api);
    const order = await owner.send({ budget: 2, testSample: 1 });
    await owner.receive(order.sheet());
    const [inBurst, apart] = range(12).filter((number) => ![...order.test, ...order.train].includes(number));
    labelAsModel(owner.project, await owner.idsOf(inBurst, apart), 'owl');

    setBursts(owner.project, [await owner.idsOf(order.test[0], 24, inBurst)]);
    const { places, warnings } = await owner.dataset();
    expect([places[24], places[inBurst], places[apart]]).toEqual([
      'test/fox',
      undefined,
      expect.stringMatching(/^train/),
    ]);
    expect(warnings).toContainEqual(expect.stringContaining("the model's labels of 1 image"));
    expect((await predictionsOf(owner))[`${inBurst}.png`]).toMatch(/ model$/);
  });

  test.each([
    ['by hand', (owner, number) => owner.label(number, truthOf(number))],
    ['in a table', (owner, number) => owner.table(`${number}.csv`, [`${number}.png,${truthOf(number)}`])],
    [
      'by copies in class folders',
      async (owner, number) => {
        await owner.draw(`labeled/${truthOf(number)}/copy ${number}.png`, number);
        await owner.call('add');
      },
    ],
  ])('a draft that its owner labels %s keeps its test sample', async (_, label) => {
    const owner = await ownerOf(api);
    const draft = await owner.call('select', { strategy: 'random', budget: 3, testSample: 2 });
    for (const { path } of draft.picks.slice(0, 3)) await label(owner, numberIn(path));
    expect(await testedIn(owner)).toEqual(testOf(draft));
    const next = await owner.send({ budget: 3, testSample: 1 });
    await owner.receive(next.sheet());
    expect(await testedIn(owner)).toEqual(sorted([...testOf(draft), ...next.test]));
  });

  test('a test label that is undone, and a draft that is replaced unlabeled, leave no role', async () => {
    const owner = await ownerOf(api);
    const [number] = testOf(await owner.call('select', { strategy: 'random', budget: 3, testSample: 1 }));
    await owner.label(number, 'fox');
    await owner.call('undo');
    await owner.call('select', { strategy: 'random', budget: 1 });
    await owner.label(number, 'fox');
    expect(await testedIn(owner)).toEqual([]);
  });

  test("the groups of a draft's test sample are held out from its first test label on", async () => {
    const owner = await ownerOf(api);
    const rows = range(12).map((number) => `${number}.png,camera ${number % 4}`);
    await owner.call('add', { metadata: [write(owner.at('sites.csv'), ['path,Trap', ...rows].join('\n'))] });
    const select = (request) => owner.call('select', { strategy: 'random', ...request });
    const heldOut = async () => (await owner.ask('status')).heldOut;
    const [number] = testOf(await select({ budget: 3, testSample: 2, holdOutBy: 'Trap' }));
    expect(await heldOut()).toEqual([]);
    await owner.label(number, 'fox');
    const held = await heldOut();
    expect(held).toMatchObject([{ attribute: 'Trap', images: 5 }]);

    const next = await select({ budget: 6 });
    expect([next.stale, await heldOut()]).toEqual([false, held]);
    expect(next.picks.filter(({ path }) => held[0].groups.includes(`camera ${numberIn(path) % 4}`))).toEqual(
      [],
    );
    await owner.send({ budget: 2 });
    expect(await heldOut()).toEqual(held);
  });
});
