import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range, sort } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BOX_CLASSES, BOX_WRITERS } from '../support/box-files';
import { seen, pictureOf, STORED } from '../support/box-pictures';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, newFolder, write } from '../support/files';

const { api, run } = startEngine();

async function labelsIn(project) {
  const images = await imagesIn(api, project);
  const annotations = await api.annotations({ project, ids: images.map(({ id }) => id) });
  return images.map((image, place) => ({
    ...image,
    file: join(image.folder, image.path),
    label: annotations[place].label,
  }));
}

async function expectBoxesOnTheirObjects(project, count) {
  const images = await labelsIn(project);
  expect(images).toHaveLength(count);
  for (const { file, label, width, height } of images) {
    const [{ box }, [{ box: given }]] = [await seen(file), label.objects];
    const misses = [
      given.x * width - box.x,
      given.y * height - box.y,
      given.width * width - box.width,
      given.height * height - box.height,
    ];
    expect(Math.max(...misses.map(Math.abs)), file).toBeLessThan(0.5);
  }
}

const rectangles = fc.array(
  fc.record({
    x: fc.nat(40),
    y: fc.nat(30),
    width: fc.integer({ min: 1, max: 50 }),
    height: fc.integer({ min: 1, max: 40 }),
  }),
  { minLength: 8, maxLength: 8 },
);

/** One picture for each EXIF orientation, with its box in the frame that `isStored` names. */
async function turnedPool(drawn, isStored) {
  const pool = join(newFolder(), 'pool');
  const images = [];
  for (const [place, rectangle] of drawn.entries()) {
    const name = `turn-${place + 1}.png`;
    const upright = await seen(write(join(pool, name), await pictureOf(rectangle, place + 1)));
    const { box, ...size } = isStored(place + 1) ? { ...STORED, box: rectangle } : upright;
    images.push({ name, ...size, boxes: [{ ...box, class: BOX_CLASSES[place % 2] }] });
  }
  return { pool, images, project: join(pool, '../p.labelpick') };
}

describe('under all eight EXIF orientations, a box is within half a pixel', () => {
  const never = () => false;
  // Only the size tells that a tool has ignored the turn, so only a turn on its side can be told.
  const onItsSide = (orientation) => orientation >= 5;

  test.each([
    ...Object.keys(BOX_WRITERS).map((format) => [format, format === 'ground-truth' ? () => true : never]),
    ['coco', onItsSide],
    ['voc', onItsSide],
  ])('from %s', (format, isStored) =>
    fc.assert(
      fc.asyncProperty(rectangles, async (drawn) => {
        const { pool, images, project } = await turnedPool(drawn, isStored);
        const labels = BOX_WRITERS[format](newFolder(), images);
        expect(await run(api.add({ project, pool, labels, features: 'builtin' }))).toMatchObject({
          task: 'boxes',
          boxes: { fox: 4, 'owl <7>': 4 },
        });
        await expectBoxesOnTheirObjects(project, 8);
      }),
      { numRuns: 3 },
    ),
  );

  test.each(['coco', 'yolo'])('out as %s, and in again', (format) =>
    fc.assert(
      fc.asyncProperty(rectangles, async (drawn) => {
        const { pool, images, project } = await turnedPool(drawn, never);
        await run(
          api.add({ project, pool, labels: BOX_WRITERS.yolo(newFolder(), images), features: 'builtin' }),
        );
        const [out, again] = ['out', 'again.labelpick'].map((name) => join(newFolder(), name));
        await run(api.export({ project, format, out }));
        await run(api.add({ project: again, pool: join(out, 'images'), labels: out, features: 'builtin' }));
        await expectBoxesOnTheirObjects(again, 8);
      }),
      { numRuns: 3 },
    ),
  );

  test.each(Object.keys(BOX_WRITERS))('from a vendor who draws on our copies, in %s', async (format) => {
    const { pool, project } = await turnedPool(fc.sample(rectangles, 1)[0], never);
    const out = join(newFolder(), 'order');
    await run(api.add({ project, pool, task: 'boxes', features: 'builtin' }));
    await run(api.select({ project, strategy: 'random', budget: 8 }));
    await run(api.export({ project, format: 'cvat', out, classes: BOX_CLASSES }));
    const copies = filesIn(join(out, 'images')).map(async (name) => {
      const { box, ...size } = await seen(join(out, 'images', name));
      return { name, ...size, boxes: [{ ...box, class: 'fox' }] };
    });
    await run(api.receive({ project, file: BOX_WRITERS[format](newFolder(), await Promise.all(copies)) }));
    await expectBoxesOnTheirObjects(project, 8);
  });
});

describe('files of boxes', () => {
  const BOX = { class: 'fox', x: 9, y: 7, width: 18, height: 14 };

  async function added(labelsIn, request) {
    const folder = newFolder();
    const pool = join(folder, 'images');
    for (const place of range(4)) write(join(pool, `${place}.png`), await pictureOf({ ...BOX, x: place }, 1));
    const project = join(newFolder(), 'p.labelpick');
    const status = await run(
      api.add({ project, pool, labels: labelsIn(folder), features: 'builtin', ...request }),
    );
    return { ...status, folder, understood: status.reviews[0].understood };
  }
  const image = (place, boxes, size = STORED) => ({ name: `${place}.png`, ...size, boxes });

  test.each(Object.keys(BOX_WRITERS))(
    'in %s, "nothing here" is a label, and an image that is not listed has none',
    async (format) => {
      const { project, labeled, pool } = await added(() =>
        BOX_WRITERS[format](newFolder(), [image(0, [BOX, { ...BOX, x: 40 }]), image(1, [])]),
      );
      expect([labeled, pool]).toEqual([2, 2]);
      expect(sort((await api.marks({ project })).labels.map(([, words]) => words))).toEqual([
        'fox × 2',
        'nothing here',
      ]);
    },
  );

  test('a box outside its image, and a size that disagrees, are reported by name', async () => {
    const images = [
      image(0, [{ ...BOX, x: 80 }]),
      image(1, [BOX, { ...BOX, y: 200 }]),
      image(2, [BOX], { width: 500, height: 100 }),
      image(3, [BOX], { width: 180, height: 140 }),
    ];
    const { understood, project } = await added(() => BOX_WRITERS.coco(newFolder(), images));
    expect(understood.warnings).toEqual([
      expect.stringMatching(/cut at its edge: 0.png/),
      expect.stringMatching(/wholly outside.*: 1.png/),
      expect.stringMatching(/scaled to fit: 3.png/),
    ]);
    expect(understood.leftOut).toEqual([
      { path: '2.png', reason: 'Its boxes are for an image of 500 × 100, and the file is 90 × 70.' },
    ]);
    const boxes = Object.fromEntries(
      (await labelsIn(project)).map(({ path, label }) => [path, label?.objects.map(({ box }) => box)]),
    );
    expect(boxes).toMatchObject({
      '0.png': [{ width: expect.closeTo(10 / 90) }],
      '1.png': [{ y: 0.1 }],
      '3.png': [{ x: 0.05, width: 0.1 }],
    });
  });

  test('a YOLO dataset is read from its folder, its settings or its labels, with names that stay text', async () => {
    for (const part of ['.', 'data.yaml', 'labels']) {
      const { classes } = await added((folder) => {
        write(join(folder, 'data.yaml'), '\ufeffnames: [no, 007]\n');
        write(join(folder, 'labels/0.txt'), '0 .5 .5 .2 .2\n\n1 0,5 0,5 0,1 0,1\n');
        return join(folder, part);
      });
      expect(classes).toEqual({ no: 1, '007': 1 });
    }
  });

  test('polygons and rotated boxes count as their bounds, and are written back', async () => {
    const shapes =
      '<polygon label="fox" points="10,10;30,10;20,40"/><box label="owl" xtl="40" ytl="30" xbr="80" ybr="40" rotation="90"/>';
    const { project } = await added((folder) =>
      write(
        join(folder, 'a.xml'),
        `<annotations><image name="0.png" width="90" height="70">${shapes}</image></annotations>`,
      ),
    );
    const out = join(newFolder(), 'out');
    await run(api.export({ project, format: 'coco', out }));
    expect(
      JSON.parse(readFileSync(join(out, 'annotations/instances_train.json'), 'utf8')).annotations,
    ).toMatchObject([
      { bbox: [10, 10, 20, 30], segmentation: [[10, 10, 30, 10, 20, 40]] },
      { bbox: [55, 15, 10, 40], segmentation: [[65, 15, 65, 55, 55, 55, 55, 15]] },
    ]);
  });

  test('a table has a row for each box, and an image with a number that cannot be read gets no label at all', async () => {
    const rows = [
      'filename,width,height,class,xmin,ymin,xmax,ymax',
      '0.png,90,70,fox,9,7,27,21',
      '0.png,90,70,owl,0,0,9,7',
      '1.png,90,70,fox,9,7,27,21',
      '1.png,90,70,fox,n/a,7,27,21',
    ];
    expect(await added((folder) => write(join(folder, 'boxes.csv'), rows.join('\n')))).toMatchObject({
      boxes: { fox: 1, owl: 1 },
      understood: { leftOut: [{ path: '1.png', reason: expect.stringContaining('no plain number') }] },
    });
  });

  test("the bare end of CVAT's export is not taken for empty images", async () => {
    const bare = range(1, 4).map((place) => `<image name="${place}.png"/>`);
    const first = '<image name="0.png"><box label="fox" xtl="1" ytl="1" xbr="9" ybr="9"/></image>';
    const { labeled, understood } = await added((folder) =>
      write(join(folder, 'a.xml'), `<annotations>${first}${bare.join('')}</annotations>`),
    );
    expect([labeled, understood.warnings]).toEqual([1, [expect.stringContaining('3 images with no mark')]]);
  });

  test.each([
    [
      "a detector's text",
      (folder) => dirname(write(join(folder, 'labels/0.txt'), '0 .5 .5 .2 .2 .9')),
      {},
      '--predictions',
    ],
    [
      'a broken line',
      (folder) => dirname(write(join(folder, 'labels/0.txt'), '0 .5 .5 .2 .2\n0 .5')),
      {},
      'Line 2 of 0.txt',
    ],
    [
      'a faulty COCO file',
      (folder) => BOX_WRITERS.coco(folder, [image(0, [{ ...BOX, x: 'n/a' }])]),
      {},
      'annotations.0.bbox.0',
    ],
    [
      'boxes for classes',
      (folder) => BOX_WRITERS.coco(folder, [image(0, [BOX])]),
      { task: 'classes' },
      'has boxes',
    ],
    [
      'classes for boxes',
      (folder) => write(join(folder, 'a.csv'), 'path,label\n0.png,fox'),
      { task: 'boxes' },
      'has no boxes',
    ],
  ])('%s is refused with its cause', (_, labels, request, cause) =>
    expect(added(labels, request)).rejects.toThrow(cause),
  );
});
