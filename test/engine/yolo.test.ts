// YOLO's datasets and predictions, as Ultralytics, Darknet and the labeling tools write them.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withBundle } from '../../src/main/formats/files/bundle';
import { sourceAt } from '../../src/main/formats/files/document';
import { readImageRecords } from '../../src/main/formats/predictions/image-records';
import { yoloPredictions } from '../../src/main/formats/yolo/predictions';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { readTree, treeOf } from '../support/trees';

const { api, run } = startEngine();

const BOX = '0 .5 .5 .2 .2';
const predicted = (folder) =>
  withBundle(folder, (bundle) => yoloPredictions(bundle, folder, { beside: {}, exported: {}, ofLabels: {} }));

describe('names', () => {
  test('come from the nearest list', async () => {
    const files = { 'classes.txt': 'crab', 'a/a.txt': BOX, 'b/classes.txt': 'gull', 'b/c/b.txt': BOX };
    const { labels, notes } = await readTree(treeOf('a/a.png b/c/b.png', files));
    expect([labels, notes]).toEqual([{ 'a/a.png': 'crab', 'b/c/b.png': 'gull' }, []]);
  });

  test('come from the YAML that names the split, wherever that lies', async () => {
    const files = Object.fromEntries(
      ['crab', 'gull'].flatMap((name) => [
        [`configs/${name}.yaml`, `path: ../sets/${name}\ntrain: images\nnames: [${name}]`],
        [`sets/${name}/labels/a.txt`, BOX],
      ]),
    );
    expect((await readTree(treeOf('sets/crab/images/a.png sets/gull/images/a.png', files))).labels).toEqual({
      'sets/crab/images/a.png': 'crab',
      'sets/gull/images/a.png': 'gull',
    });
  });

  test('of another folder, or against those of the YAML, are warned of', async () => {
    const borrowed = treeOf('a/a.png b/b.png', { 'a/classes.txt': 'crab', 'a/a.txt': BOX, 'b/b.txt': BOX });
    expect((await readTree(borrowed)).notes).toEqual([expect.stringContaining('b has no list of names')]);
    const rival = treeOf('a.png', { 'data.yaml': 'names: [crab]', 'classes.txt': 'gull', 'a.txt': BOX });
    expect(await readTree(rival)).toMatchObject({
      labels: { 'a.png': 'crab' },
      notes: [expect.stringContaining('differently')],
    });
  });

  test('of two YAMLs that fit alike are refused, until one is given', async () => {
    const folder = treeOf('a.png', {
      'one.yaml': 'names: [crab]',
      'two.yaml': 'names: {0: gull}',
      'a.txt': BOX,
    });
    await expect(readTree(folder)).rejects.toThrow('one.yaml and two.yaml');
    expect((await readTree(join(folder, 'two.yaml'))).labels).toEqual({ 'a.png': 'gull' });
  });
});

describe('settings that are given by name', () => {
  const labeled = { 'datasets/shore/labels/train/a.txt': BOX, 'datasets/shore/labels/other/b.txt': BOX };
  const images = 'datasets/shore/images/train/a.png datasets/shore/images/other/b.png';

  test.each([
    ['configs/x.yaml', 'path: ../datasets/shore\ntrain: images/train\ntest:'],
    ['configs/x.yaml', 'path: datasets/shore\ntrain: [images/train, images/gone]'],
    ['x.yaml', 'path: shore\ntrain: images/train'],
    ['configs/x.yaml', 'train: ../datasets/shore/images/train/'],
    ['datasets/shore/x.yaml', 'train: ../images/train'],
    ['datasets/shore/x.yaml', 'path: /content/shore\ntrain: images/train'],
    ['datasets/shore/x.yaml', 'train: C:\\work\\shore\\images\\train'],
    ['datasets/shore/x.yaml', 'path: .\ntrain: train.txt', './images/train/a.png'],
    ['datasets/shore/x.yaml', 'path: .\ntrain: train.txt', 'data/images/train/a.png'],
  ])('%s with %j has just its splits', async (path, text, list = '') => {
    const files = { ...labeled, [path]: `${text}\nnames: [crab]`, 'datasets/shore/train.txt': list };
    const { labels, notes } = await readTree(join(treeOf(images, files), path));
    expect([labels, notes]).toEqual([
      { 'images/train/a.png': 'crab' },
      ['labels/other/b.txt: It is in no split of x.yaml.'],
    ]);
  });

  test("may be Darknet's", async () => {
    const folder = treeOf('obj/a.png', {
      'obj.data': 'classes = 1\ntrain = data/train.txt\nnames = data/obj.names\nbackup = backup/',
      'obj.names': 'crab',
      'train.txt': 'data/obj/a.png',
      'obj/a.txt': BOX,
    });
    for (const location of [folder, join(folder, 'obj.data')])
      expect(await readTree(location)).toMatchObject({ labels: { 'obj/a.png': 'crab' }, notes: [] });
  });

  test('are refused if their path leads nowhere', () =>
    expect(
      readTree(
        join(treeOf(images, { 'x.yaml': 'path: ../gone\ntrain: images/train\nnames: [a]' }), 'x.yaml'),
      ),
    ).rejects.toThrow('../gone'));

  test('are remembered, and take no background from a pool', async () => {
    const [folder, project] = [newFolder(), join(newFolder(), 'p')];
    for (const [number, path] of ['train/a', 'train/b', 'other/c'].entries())
      write(join(folder, `set/images/${path}.png`), await numberedImage(number));
    write(join(folder, 'set/data.yaml'), 'names: [car]');
    write(join(folder, 'set/labels/train/a.txt'), BOX);
    const labels = write(join(folder, 'shore.yaml'), 'path: set\ntrain: images/train\nnames: [crab]');
    expect(await run(api.add({ project, labels }))).toMatchObject({
      items: 2,
      labeled: 2,
      boxes: { crab: 1 },
    });
    write(join(folder, 'set/labels/train/b.txt'), BOX);
    expect(await run(api.add({ project }))).toMatchObject({ boxes: { crab: 2 } });
    renameSync(labels, `${labels}.old`);
    expect(await run(api.add({ project }))).toMatchObject({ boxes: { crab: 2 } });

    renameSync(`${labels}.old`, labels);
    rmSync(join(folder, 'set/labels/train/b.txt'));
    const pooled = await run(api.add({ project: `${project}2`, pool: join(folder, 'set'), labels }));
    expect(pooled).toMatchObject({
      labeled: 1,
      pool: 2,
      reviews: [{ understood: { warnings: [expect.stringContaining('They get no label')] } }],
    });
  });
});

test('an image with no file is a background only in a split that is mostly labeled', async () => {
  const ownImages = [
    'train/a',
    'train/b',
    'train/c',
    'val/d',
    'val/e',
    'val/f',
    'test/g',
    'train/h',
    'train/i',
  ].map((path) => `images/${path}.png`);
  const files = {
    'data.yaml': 'train: images/train\nval: images/val\ntest: images/test\nnames: [crab]',
    ...Object.fromEntries(['train/a', 'train/b', 'val/d'].map((path) => [`labels/${path}.txt`, BOX])),
    'labels/train/h.json': { things: [] },
    'labels/train/i.txt': `${BOX}\n0 star`,
  };
  const { labels, notes } = await readTree(treeOf(ownImages.join(' '), files), { ownImages });
  expect(Object.values(labels)).toEqual(['crab', 'crab', 'crab', '']);
  expect(labels['images/train/c.png']).toBe('');
  for (const name of [...'cefghi']) expect(notes.join()).toMatch(new RegExp(`/${name}\\.(png|json)`));
});

test('a text file is never laid on a namesake, or on top of a surer one', async () => {
  const files = {
    'classes.txt': 'crab\ngull',
    'train/labels/1.txt': BOX,
    'train/labels/2.txt': BOX,
    'train/old/1.txt': '1 .5 .5 .4 .4',
  };
  const { labels, notes } = await readTree(treeOf('train/images/1.png val/images/2.png', files));
  expect([labels, notes.map((note) => note.split(':')[0])]).toEqual([
    { 'train/images/1.png': 'crab' },
    ['train/labels/2.txt', 'train/old/1.txt'],
  ]);
});

describe('rows', () => {
  const SQUARE = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 };
  const KEY_POINTS = '.45 .45 .9 .55 .42 .8 .43 .58 .95 .57 .55 .7';
  const near = (box) =>
    Object.fromEntries(Object.entries(box).map(([side, share]) => [side, expect.closeTo(share)]));
  const folderOf = (rows, settings) =>
    treeOf('', {
      'labels/a.txt': rows,
      ...(settings ? { 'data.yaml': `names: [crab]\n${settings}` } : { 'classes.txt': 'crab' }),
    });

  const SHAPES = [
    ['a box', BOX],
    ['an outline', '0 .4 .4 .5 .42 .6 .4 .6 .6 .5 .58 .4 .6 .42 .55 .41 .5'],
    ['a triangle', '0 .4 .4 .6 .4 .5 .6', 'nc: 1'],
    ['a turned box', '0 .5 .4 .6 .5 .5 .6 .4 .5'],
    ['key points by their shape', `${BOX} .45 .45 .55 .55`, 'kpt_shape: [2, 2]'],
    ['key points with chances', `${BOX} ${KEY_POINTS}`],
  ];

  test.each([
    ...SHAPES,
    ['marked key points', `${BOX} .45 .45 2 0 0 0 .9 .9 2`],
    ['a box of a track', `${BOX} 7`],
    ['a repeated box', `${BOX}\n${BOX}`],
  ])('of labels may be %s', async (_, row, settings) => {
    const { answers } = await readTree(folderOf(row, settings));
    expect(answers[0].label.objects).toMatchObject([{ class: 'crab', box: near(SQUARE) }]);
  });

  test("of labels may end at the image's edge, which is no track", async () => {
    const { answers, notes } = await readTree(folderOf('0 .1 .6 .3 .6 .3 1 .1 1'));
    expect([answers[0].label.objects[0].box, notes]).toEqual([
      near({ x: 0.1, y: 0.6, width: 0.2, height: 0.4 }),
      [],
    ]);
  });

  test("of Darknet's results have their middles", async () => {
    const place = { center_x: 0.5, center_y: 0.5, width: 0.2, height: 0.2 };
    const record = {
      frame_id: 1,
      filename: 'a.png',
      objects: [{ name: 'crab', relative_coordinates: place, confidence: 0.8 }],
    };
    const { entries } = await readImageRecords(
      await sourceAt(join(treeOf('', { 'r.json': [record] }), 'r.json')),
    );
    expect(entries).toMatchObject([
      { names: ['a.png'], objects: [{ class: 'crab', box: near(SQUARE), score: 0.8 }] },
    ]);
  });

  test('of NDJSON are read by their kinds', async () => {
    const annotations = {
      pose: [[0, 0.5, 0.5, 0.2, 0.2, 0.45, 0.45, 2]],
      segments: [[0, 0.4, 0.4, 0.6, 0.4, 0.5, 0.6]],
    };
    const lines = [
      { type: 'dataset', class_names: { 0: 'crab' } },
      { type: 'image', file: 'a.png', annotations },
    ];
    const { answers } = await readTree(
      treeOf('', { 'set.ndjson': lines.map((line) => JSON.stringify(line)).join('\n') }),
    );
    expect(answers[0].label.objects).toMatchObject(Array(2).fill({ class: 'crab', box: near(SQUARE) }));
  });

  test.each(SHAPES)('of predictions may be %s, with or without a track', async (_, row, settings) => {
    for (const end of ['.8', '.8 1', '.8 12']) {
      const folder = folderOf(`${row} ${end}`, settings);
      expect((await predicted(folder)).entries[0].objects, end).toMatchObject([
        { box: near(SQUARE), score: 0.8 },
      ]);
      if (end !== '.8 1') await expect(readTree(folder)).rejects.toThrow('Add them as predictions');
    }
    await expect(predicted(folderOf(`${row} 12`, settings))).rejects.toThrow('save_conf');
  });

  test.each([
    [`${BOX} .45 .55`, undefined, 'could be outlines, or boxes with key points'],
    [`${BOX} .45 .55`, 'kpt_shape: [17, 3]', 'key points'],
    ['0 120 80 40 30', undefined, 'pixels'],
    [`${BOX} 2.36`, undefined, 'four corners'],
    ['3 .5 .5 .2 .2', undefined, 'class 3'],
  ])('such as %s are refused (%#)', (row, settings, cause) =>
    expect(readTree(folderOf(row, settings))).rejects.toThrow(cause),
  );

  test("of a tracker may lack ids in a frame, and a clip's frames count from 1", async () => {
    const { entries } = await predicted(
      treeOf('', { 'reef_1.txt': `${BOX} .3`, 'reef_12.txt': `${BOX} .9 2` }),
    );
    expect(entries).toMatchObject([
      { frame: 'reef#frame=0', objects: [{ score: 0.3 }] },
      { frame: 'reef#frame=11', objects: [{ score: 0.9 }] },
    ]);
  });

  test('of a classifier are chances', async () => {
    const { entries } = await predicted(treeOf('', { 'labels/a.txt': '0.91 hermit crab\n0.09 gull\n' }));
    expect(entries).toMatchObject([
      {
        names: ['a'],
        scores: [
          ['hermit crab', 0.91],
          ['gull', 0.09],
        ],
      },
    ]);
  });
});
