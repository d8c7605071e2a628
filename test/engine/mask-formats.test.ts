import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { edgesOn, unionOf } from '../../src/main/domain/labels/coverings';
import { maskOf, runsOf } from '../../src/main/domain/labels/run-lengths';
import { TASKS } from '../../src/tasks';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, newFolder, write } from '../support/files';
import { bitmapOf, bitmapOfRuns, frameOf, litIn, runsIn } from '../support/mask-pictures';

const { api, run } = startEngine();

const png = (values, channels = 1) =>
  sharp(Uint8Array.from(values.flat()), { raw: { width: values.length, height: 1, channels } });
const grey = (values) => png(values).toColourspace('b-w').png().toBuffer();

/** The class of each pixel of a mask that is one row. */
async function classesIn(mask, legend = {}) {
  const folder = newFolder();
  const { width } = await sharp(mask).metadata();
  write(join(folder, 'images/a.png'), await grey(range(width)));
  write(join(folder, 'masks/a.png'), mask);
  for (const [name, text] of Object.entries(legend)) write(join(folder, name), text);
  const [{ label }] = (await readForTask(folder, { task: TASKS.masks })).answers;
  const covers = label.objects.map((object) => bitmapOfRuns([1, width], runsOf(object.mask)).pixels);
  return range(width).map((at) => label.objects.find((_, place) => covers[place][at])?.class ?? '');
}

const [BLACK, RED, GREEN, VOID] = [
  [0, 0, 0],
  [128, 0, 0],
  [0, 128, 0],
  [224, 224, 192],
];
const LIST = { 'classes.txt': 'background\nfox\nred owl\n' };
const MAP = {
  'labelmap.txt': '# label:color_rgb:parts:actions\nbackground:0,0,0::\nred owl:0,128,0::\nfox:128,0,0::\n',
};

test.each([
  ['greys', () => grey([0, 0, 1, 2]), LIST],
  [
    'greys, and a list as Windows saves it',
    () => grey([0, 0, 1, 2]),
    { 'classes.txt': '\ufeffbackground\r\nfox \r\nred owl' },
  ],
  ['greys, and a list with numbers', () => grey([0, 0, 7, 3]), { 'classes.txt': '3 red owl\n7 fox\n' }],
  [
    'greys in three channels',
    () =>
      png(
        [0, 0, 1, 2].map((v) => [v, v, v]),
        3,
      )
        .png()
        .toBuffer(),
    LIST,
  ],
  ['VOC’s colours, and a list', () => png([BLACK, BLACK, RED, GREEN], 3).png().toBuffer(), LIST],
  ['colours, and a label map', () => png([BLACK, BLACK, RED, GREEN], 3).png().toBuffer(), MAP],
  [
    'VOC’s colours, and a label map with none',
    () => png([BLACK, BLACK, RED, GREEN], 3).png().toBuffer(),
    { 'labelmap.txt': '# label:color_rgb:parts:actions\nbackground:::\nfox:::\nred owl::head,wing:\n' },
  ],
  [
    'colours, and a table as a spreadsheet saves it',
    () => png([BLACK, BLACK, RED, GREEN], 3).png().toBuffer(),
    {
      'class_dict.csv':
        'Our classes;;;;\nB;G;R ;"Name";Note\n0;0;0;background;\n0;128.0;0;red owl;rare\n0;0;128;fox;\n',
    },
  ],
  [
    'a palette in any order, and a label map',
    () => png([BLACK, BLACK, RED, GREEN], 3).png({ palette: true }).toBuffer(),
    MAP,
  ],
])('a mask of %s gives its classes', async (_, mask, legend) => {
  expect(await classesIn(await mask(), legend)).toEqual(['', '', 'fox', 'red owl']);
});

test('255 is the object where there is one class, and unlabeled where there are more', async () => {
  expect(await classesIn(await grey([0, 0, 255]), { 'classes.txt': 'fox' })).toEqual(['', '', 'fox']);
  const partly = ['background', 'fox', 'red owl', ''];
  expect(await classesIn(await grey([0, 1, 2, 255]), LIST)).toEqual(partly);
  expect(await classesIn(await png([BLACK, RED, GREEN, VOID], 3).png().toBuffer(), MAP)).toEqual(partly);
});

test('a value or a colour that the list lacks is refused by name', async () => {
  await expect(classesIn(await grey([0, 1, 2, 9]), LIST)).rejects.toThrow(/a\.png has the value 9/);
  const blue = await png([BLACK, RED, GREEN, [1, 2, 200]], 3)
    .png()
    .toBuffer();
  await expect(classesIn(blue, MAP)).rejects.toThrow('#0102c8');
});

test.each([
  ['labelmap.txt', 'Our classes\nbackground:0,0,0\nfox:128,0,0\n', 'its line "Our classes"'],
  ['class_dict.csv', 'name,r,g,b\nbackground,0,0,0\nfox,128,n/a,0\n', '"fox" has no colour'],
])('a %s with a line that is no class and colour is refused', async (name, text, cause) => {
  const mask = await png([BLACK, RED], 3).png().toBuffer();
  await expect(classesIn(mask, { [name]: text })).rejects.toThrow(cause);
});

/** Each image's label covers its white pixels, and no other. */
async function expectLit(project, folder) {
  const images = await imagesIn(api, project);
  const annotations = await api.annotations({ project, ids: images.map(({ id }) => id) });
  expect(images).toHaveLength(8);
  for (const [place, { path }] of images.entries()) {
    const [lit, { objects }] = [await litIn(join(folder, path)), annotations[place].label];
    const size = [lit.height, lit.width];
    const mask = maskOf(unionOf(objects.map((object) => edgesOn(size, object))), size);
    expect(new Set(objects.map((object) => object.class))).toEqual(new Set(['fox']));
    expect(bitmapOfRuns(size, runsOf(mask)), path).toEqual(lit);
  }
}

const maskFor = async (file) => sharp(file).autoOrient().threshold().toColourspace('b-w').png().toBuffer();

async function writeTurned(folder) {
  for (const number of range(8)) write(join(folder, `${number}.png`), await frameOf(number, number + 1));
  return folder;
}

test('masks with holes, on photographs of every turn, go out and come in again as the same pixels', async () => {
  const [folder, project] = [newFolder(), join(newFolder(), 'a.labelpick')];
  for (const name of filesIn(await writeTurned(join(folder, 'images'))))
    write(join(folder, 'masks', name), await maskFor(join(folder, 'images', name)));
  write(join(folder, 'classes.txt'), 'fox\n');
  expect(await run(api.add({ project, labels: folder }))).toMatchObject({ task: 'masks', labeled: 8 });
  await expectLit(project, folder);

  for (const format of ['dataset', 'coco', 'yolo']) {
    const [out, again] = [join(newFolder(), format), join(newFolder(), 'b.labelpick')];
    const { warnings } = await run(api.export({ project, format, out }));
    expect(warnings.join()).toContain('7 images turned upright');
    expect(warnings.join().includes('traced')).toBe(format === 'yolo');
    await run(api.add({ project: again, task: 'masks', labels: out }));
    await expectLit(again, out);
  }
});

test('a vendor’s masks come back as a zip of PNGs', async () => {
  const folder = newFolder();
  const [project, pool, out] = ['a.labelpick', 'pool', 'order'].map((name) => join(folder, name));
  await run(api.add({ project, pool: await writeTurned(pool), task: 'masks' }));
  await run(api.describeClass({ project, name: 'fox' }));
  await run(api.select({ project, strategy: 'random', budget: 8 }));
  await expect(run(api.export({ project, format: 'ground-truth', out }))).rejects.toThrow('masks');
  await run(api.export({ project, format: 'folder', out }));

  const files = { 'classes.txt': readFileSync(join(out, 'classes.txt')) };
  for (const name of filesIn(join(out, 'images')))
    files[`masks/${name.replace(/\w+$/, 'png')}`] = await maskFor(join(out, 'images', name));
  await run(api.receive({ project, file: write(join(folder, 'back.zip'), zipSync(files)) }));
  await expectLit(project, pool);
});

test.each([
  [
    'found.json',
    (lit) =>
      JSON.stringify({
        images: [{ id: 1, file_name: 'a.png' }],
        categories: [{ id: 1, name: 'fox' }],
        annotations: [0.9, 0.1].map((score) => ({
          image_id: 1,
          category_id: 1,
          score,
          segmentation: runsIn(lit),
        })),
      }),
    (lit) => lit,
  ],
  [
    'labels/a.txt',
    () => '0 0 0 0.5 0 0.5 0.2 1 0.2 1 1 0 1 0.9',
    ({ height, width }) => bitmapOf(height, width, (x, y) => x < width / 2 || y >= height / 5),
  ],
])(
  'the masks of the user’s own model, in %s, are a package’s pre-labels',
  async (name, contentOf, maskOn) => {
    const folder = newFolder();
    const [project, pool, out, runs] = ['p', 'pool', 'order', 'runs'].map((own) => join(folder, own));
    const lit = await litIn(write(join(pool, 'a.png'), await frameOf(0, 6)));
    write(join(runs, 'classes.txt'), 'fox');
    write(join(runs, name), contentOf(lit));
    const predictions = join(runs, name.split('/')[0]);
    await run(api.add({ project, pool, task: 'masks', predictions, features: 'builtin' }));
    await run(api.describeClass({ project, name: 'fox' }));
    await run(api.select({ project, strategy: 'random', budget: 1 }));
    await run(api.export({ project, format: 'cvat', out, prelabels: true }));
    const confirmed = readFileSync(join(out, 'prelabels.xml'), 'utf8').replace(
      / (made-as|source)=".*?"/g,
      '',
    );
    const [{ label }] = (await readForTask(write(join(folder, 'back.xml'), confirmed), { task: TASKS.masks }))
      .answers;
    expect(label.objects.map(({ mask }) => bitmapOfRuns(mask.size, runsOf(mask)))).toEqual([maskOn(lit)]);
  },
);
