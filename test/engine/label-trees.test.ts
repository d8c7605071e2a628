// Each file of a folder of labels is used, or is listed with why not.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { masksAmong } from '../../src/main/formats/answers/masks';
import { toSharp } from '../../src/main/images/pixels';
import { TASKS } from '../../src/tasks';
import { startEngine } from '../support/engine';
import { fashion, newFolder, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { readTree, treeOf } from '../support/trees';

const { api, run } = startEngine();

const PLACES = 'north/n01.png north/n02.png south/s01.png';
const BY_FOLDER = { 'north/n01.png': 'north', 'north/n02.png': 'north', 'south/s01.png': 'south' };
const voc = (name) =>
  `<annotation><object><name>${name}</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox></object></annotation>`;
const labelme = (label) => ({
  imagePath: 'renamed.png',
  shapes: [
    {
      label,
      shape_type: 'rectangle',
      points: [
        [1, 1],
        [9, 9],
      ],
    },
  ],
});

describe('beside folders that could be classes', () => {
  test.each([
    ['north/n01.json', { things: [{ what: 'crab', at: [1, 2, 3, 4] }] }],
    ['north/n01.json', '{"shapes": [{"lab'],
    ['north/n01.png.json', { animal: 'crab' }],
    ['ann/north/n01.png.json', { size: { width: 9 }, objects: [{ classTitle: 'crab' }] }],
    ['north/n01.xml', '<?xml version="1.0"?><picture><thing what="crab"/></picture>'],
    ['north/n01.txt', 'crab'],
    ['label_2/n01.txt', 'Car 0.00 0 -1.58 587.01 173.33 614.12 200.12'],
    ['north/n01.csv', 'top,left,what\n1,2,crab'],
    ['north/n01.mat', 'MATLAB 5.0'],
    ['imagelabels.mat', 'MATLAB 5.0'],
    ['survey.json', { finds: { first: { picture: 'n01.png', what: 'crab' } } }],
    ['survey.xml', '<?xml version="1.0"?><dataset><picture file="north/n01.png"/></dataset>'],
    ['survey.json', { 'n01.png': { label: { of: 'crab' } } }],
    ['survey.yaml', 'n01.png: crab'],
    ['survey.csv', 'Bild;Art;Ort\nn01.png;Krabbe;Watt\ns01.png;Möwe;Deich'],
    ['ratings.csv', 'file,stars\nn01.png,3\ns01.png,5'],
    ['labels.csv', 'path,label\nother.png,crab'],
  ])('%s is named in a refusal (%#)', (path, content) =>
    expect(readTree(treeOf(PLACES, { [path]: content }))).rejects.toThrow(path),
  );

  test.each([
    ['README.md', 'n01.png shows a crab'],
    ['LICENSE', 'CC BY'],
    ['notes.txt', 'n01.png is blurred'],
    ['MD5SUMS.txt', '9e107d9d  north/n01.png'],
    ['north/Thumbs.db', ''],
    ['north/n01.xmp', '<x:xmpmeta/>'],
    ['north/n01.npy', ''],
    [
      'north/n01.png.supplemental-metadata.json',
      { title: 'n01.png', description: 'Tide', photoTakenTime: {} },
    ],
    ['north/metadata.json', { title: 'north', access: 'protected', geoData: {} }],
    ['labels.txt', 'north\nsouth'],
    ['meta/train.json', { north: ['north/n01'], south: ['south/s01'] }],
    ['held.csv', 'filename\nn01.png'],
    ['meta/train.txt', 'north/n01\nsouth/s01'],
  ])('%s is no news', async (path, content) =>
    expect(await readTree(treeOf(PLACES, { [path]: content }))).toMatchObject({
      labels: BY_FOLDER,
      notes: [],
    }),
  );

  test.each([
    ['north/n01.txt', 'A crab walks over wet sand'],
    ['north/n01.json', { camera: 'X100', exposureTime: 0.01, taken: '2026-05-01', tide: 'low' }],
    ['photos.csv', 'file,photographer\nn01.png,A\ns01.png,B'],
    ['results.csv', 'epoch,loss\n1,0.3'],
    ['settings.json', { zoom: 2 }],
  ])('%s is listed', async (path, content) =>
    expect(await readTree(treeOf(PLACES, { [path]: content }))).toMatchObject({
      labels: BY_FOLDER,
      notes: [expect.stringContaining(path)],
    }),
  );

  test('a table that is in doubt counts once its column is chosen', async () => {
    const folder = treeOf(PLACES, { 'ratings.csv': 'file,stars\nn01.png,3' });
    expect((await readTree(folder, { labelColumn: 'stars' })).labels).toEqual({ 'north/n01.png': '3' });
  });

  test('a table that fails keeps the folders from standing in for it', async () => {
    const files = { 'a.csv': 'path,label\nn01.png,north', 'b.csv': 'path,label\ns01.png,"crab' };
    const { labels, notes } = await readTree(treeOf(PLACES, files));
    expect([labels, notes]).toEqual([{ 'north/n01.png': 'north' }, [expect.stringMatching(/^b.csv/)]]);
  });

  test('boxes are listed in a project of classes', async () => {
    const { labels, notes } = await readTree(treeOf(PLACES, { 'north/n01.xml': voc('crab') }), {
      task: TASKS.classes,
    });
    expect([labels, notes]).toEqual([BY_FOLDER, [expect.stringMatching(/n01.xml: It is Pascal VOC/)]]);
  });
});

test('a sidecar is about the image that it is named after, in its own folder or a parallel one', async () => {
  const files = { 'north/1.json': labelme('crab'), 'json/south/1.json': labelme('gull') };
  const { labels, notes } = await readTree(treeOf('north/1.png south/1.png', files));
  expect([labels, notes]).toEqual([{ 'north/1.png': 'crab', 'south/1.png': 'gull' }, []]);
});

test('of several formats, each image goes by one, and the others are listed', async () => {
  const { format, labels, notes } = await readTree(
    treeOf('a.png b.png c.png d.png', {
      'classes.txt': 'gull',
      'a.xml': voc('crab'),
      'a.txt': '0 .5 .5 .2 .2',
      'b.txt': '0 .5 .5 .2 .2',
      'c.txt': '',
      'c.json': labelme('buoy'),
      'd.json': { things: [] },
      'labels.csv': 'path,label\nd.png,day',
    }),
  );
  expect([format, labels]).toEqual([
    'Pascal VOC and YOLO and labelme',
    { 'a.png': 'crab', 'b.png': 'gull', 'c.png': 'buoy' },
  ]);
  expect(notes.map((note) => note.split(':')[0])).toEqual(['d.json', 'labels.csv', 'YOLO']);
});

test("Roboflow's numbers for Keras go by its list of names", async () => {
  const files = { '_annotations.txt': 'a.jpg 8,10,32,30,0 50,20,90,44,1', '_classes.txt': 'crab\ngull' };
  expect((await readTree(treeOf('a.jpg', files))).labels).toEqual({ 'a.jpg': 'crab,gull' });
});

test('a VOC object with no name is not made up among objects that have one', async () => {
  const nameless = voc('crab').replace('</annotation>', voc('').replace('<name></name>', '').slice(12));
  const { labels, notes } = await readTree(
    treeOf('a.jpg b.jpg', { 'a.xml': nameless, 'b.xml': voc('gull') }),
  );
  expect([labels, notes]).toEqual([{ 'b.jpg': 'gull' }, [expect.stringContaining('no class')]]);
});

test('a VOC image whose only object is difficult is not taken for empty', async () => {
  const difficult = voc('crab').replace('<bndbox>', '<difficult>1</difficult><bndbox>');
  const { labels } = await readTree(treeOf('a.jpg b.jpg', { 'a.xml': difficult, 'b.xml': voc('gull') }));
  expect(labels).toEqual({ 'b.jpg': 'gull' });
});

describe('masks', () => {
  const REFUSAL = 'are masks, which only a project of masks takes as labels';

  test.each([
    ['images/a.jpg images/b.jpg', 'masks/a.jpg masks/b.jpg'],
    ['images/train/a.jpg', 'labels/train/a.png'],
    ['JPEGImages/a.jpg', 'SegmentationClass/a.png SegmentationObject/a.png'],
    ['train/a.png', 'train_labels/a_L.png'],
    ['leftImg8bit/ulm/a_leftImg8bit.png', 'gtFine/ulm/a_gtFine_color.png'],
    ['a.jpg', 'gt/a.png'],
    ['images/01.tif', 'annotations/first.gif'],
    ['test/good/0.png test/bent/0.png', 'ground_truth/bent/0_mask.png'],
    ['benign/a.png malign/b.png', 'benign/a_mask.png benign/a_mask_1.png'],
    ['ill/images/a.png well/images/b.png', 'ill/masks/a.png well/masks/b.png'],
    ['cat/a.jpg dog/b.jpg', 'masks/a.png masks/b.png'],
  ])('beside %s are %s', (images, masks) =>
    expect([...masksAmong(`${images} ${masks}`.split(' '))]).toEqual(masks.split(' ')),
  );

  test.each([
    'mask/1.png no_mask/1.png',
    'masks/1.png without_mask/1.png images/1.png',
    'with_mask/1_mask.png without_mask/1.png',
    'mask/1.jpg face/1.jpg',
    'mask/1.png helmet/1.png gloves/1.png',
    'masks/a.png hats/b.png',
    'labels/cat/a.png labels/dog/b.png',
  ])('are not among %s', (images) => expect(masksAmong(images.split(' ')).size).toBe(0));

  test('are known by their look, whatever their folder is called', async () => {
    const folder = newFolder();
    const garments = await fashion();
    for (const [number, { pixels }] of garments.slice(0, 2).entries()) {
      write(join(folder, `x/${number}.png`), await toSharp(pixels).png().toBuffer());
      write(join(folder, `y/${number}.png`), await toSharp(pixels).threshold().png().toBuffer());
    }
    expect(await readTree(folder)).toMatchObject({ task: 'masks', labels: { 'x/0.png': 'object' } });
    await expect(readTree(folder, { task: TASKS.classes })).rejects.toThrow(`${REFUSAL}: y/0.png`);
  });

  test('give no classes if their own folder is given', async () => {
    const folder = join(treeOf('images/north/a.jpg masks/north/a.png masks/south/b.png'), 'masks');
    await expect(readTree(folder, { task: TASKS.classes })).rejects.toThrow(REFUSAL);
    await expect(readTree(folder)).rejects.toThrow('Its mask north/a.png cannot be opened');
  });

  test('are refused in a project of boxes, and beside boxes are listed and become no items', async () => {
    const [folder, project] = [newFolder(), join(newFolder(), 'p')];
    for (const [number, path] of ['images/a.png', 'masks/a.png'].entries())
      write(join(folder, path), await numberedImage(number));
    await expect(run(api.add({ project, labels: folder, task: 'boxes' }))).rejects.toThrow(
      `${REFUSAL}: masks/a.png`,
    );
    write(join(folder, 'boxes/a.xml'), voc('crab'));
    expect(await run(api.add({ project: join(newFolder(), 'new'), labels: folder }))).toMatchObject({
      items: 1,
      boxes: { crab: 1 },
      reviews: [{ understood: { leftOut: [{ path: 'masks/a.png' }] } }],
    });
  });
});
