// Boxes and tags through Label Studio, Datumaro, pycocotools and Ultralytics, on pictures with every EXIF turn.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { finish, toFlatLabel, type Box, type FlatLabel, type TaskName } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { pictureOf, seen } from '../../test/support/box-pictures';
import { filesIn, write } from '../../test/support/files';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';
import { LABEL_STUDIO, withLabelStudio, type Reply } from './label-studio';
import { LOADERS, TOOLS } from './tools';

const CLASSES = ['red fox', 'château & <b>'];
const PICTURES = 12;

type Seen = { width: number; height: number; box: Box };

/** A picture is known by the area of its rectangle, whichever way it is turned. Every fourth is to be left empty. */
function classesOf({ box }: Seen): string[] {
  const number = (box.width * box.height) / 10 - 11;
  return CLASSES.filter((_, bit) => (number >> bit) & 1);
}

async function ordered(api: Api, task: TaskName) {
  const folder = scratchFolder();
  const [project, pool, out] = ['p.labelpick', 'pool', 'order'].map((name) => join(folder, name));
  for (const number of range(PICTURES))
    write(
      join(pool, `${number}.png`),
      await pictureOf({ x: 3 * number, y: 5 + number, width: 11 + number, height: 10 }, 1 + (number % 8)),
    );
  const scores = range(PICTURES).map((number) => ({
    file: `${number}.png`,
    detections: [{ category: '1', conf: 0.9, bbox: [0.1, 0.1, 0.2, 0.2] }],
  }));
  const predictions = write(
    join(folder, 'md.json'),
    JSON.stringify({ detection_categories: { 1: CLASSES[0] }, images: scores }),
  );
  await finish(api.add({ project, pool, task, predictions, features: 'builtin' }));
  for (const name of CLASSES) await finish(api.describeClass({ project, name }));
  await finish(api.select({ project, strategy: 'random', budget: PICTURES, testSample: 2 }));
  await finish(api.export({ project, format: 'label-studio', out, prelabels: true }));

  async function expectRight(what: string, file: string): Promise<void> {
    for (const { id } of (await api.ledger({ project })).deliveries)
      await finish(api.undoDelivery({ project, delivery: id }));
    const { format } = await finish(api.receive({ project, file, unmarkedEmpty: true }));
    for (const { id, path } of await api.findImages({ project, names: filesIn(pool) })) {
      const [[{ label }], picture] = [
        await api.annotations({ project, ids: [id] }),
        await seen(join(pool, path)),
      ];
      assert.ok(label, `${what}: ${path} has no label`);
      expectContents(toFlatLabel(label), picture, `${what}: ${path}`);
    }
    console.log(`  ${what}: read as ${format}, and every label is right`);
  }
  return { folder, project, out, expectRight };
}

function expectContents({ classes, boxes }: FlatLabel, picture: Seen, what: string): void {
  assert.deepEqual(classes.toSorted(), classesOf(picture).toSorted(), what);
  const { box, width, height } = picture;
  for (const given of boxes) {
    const misses = [
      given.x * width - box.x,
      given.y * height - box.y,
      given.width * width - box.width,
      given.height * height - box.height,
    ];
    assert.ok(
      misses.every((miss) => Math.abs(miss) < 0.5),
      what,
    );
  }
}

async function throughLabelStudio(
  order: Awaited<ReturnType<typeof ordered>>,
  types: string[],
  resultOf: (picture: Seen) => object[],
): Promise<void> {
  const { folder, out, expectRight } = order;
  await withLabelStudio(out, async (ask) => {
    const json = async (path: string, body?: unknown) => (await (await ask(path, body)).json()) as Reply;
    const bytes = async (path: string) => Buffer.from(await (await ask(path)).arrayBuffer());
    const made = await json('/api/projects', {
      title: 'Batch',
      label_config: readFileSync(join(out, 'config.xml'), 'utf8'),
    });
    assert.deepEqual(made.parsed_label_config.label.labels.toSorted(), CLASSES.toSorted());
    await ask('/api/storages/localfiles', { project: made.id, path: join(out, 'images') });
    const imported = await json(
      `/api/projects/${made.id}/import`,
      JSON.parse(readFileSync(join(out, 'tasks.json'), 'utf8')),
    );
    assert.equal(imported.prediction_count, PICTURES - 6);

    for (const { id, data } of (await json(`/api/tasks?project=${made.id}`)).tasks)
      await ask(`/api/tasks/${id}/annotations`, { result: resultOf(await seen(await bytes(data.image))) });
    for (const type of types)
      await expectRight(
        `${LABEL_STUDIO}, ${type}`,
        write(join(folder, type), await bytes(`/api/projects/${made.id}/export?exportType=${type}`)),
      );
  });
}

const CONTROL = { from_name: 'label', to_name: 'image' };

export function checkTags(): Promise<void> {
  console.log('With tags');
  return withEngine(async (api) =>
    throughLabelStudio(await ordered(api, 'tags'), ['JSON', 'JSON_MIN', 'CSV'], (picture) =>
      classesOf(picture).length > 0
        ? [{ ...CONTROL, type: 'choices', value: { choices: classesOf(picture) } }]
        : [],
    ),
  );
}

export function checkBoxes(): Promise<void> {
  console.log('With boxes');
  return withEngine(async (api) => {
    const order = await ordered(api, 'boxes');
    const { folder, project, out, expectRight } = order;
    await throughLabelStudio(order, ['JSON', 'JSON_MIN', 'CSV', 'COCO', 'YOLO'], (picture) => {
      const { box, width, height } = picture;
      const value = {
        x: (100 * box.x) / width,
        y: (100 * box.y) / height,
        width: (100 * box.width) / width,
        height: (100 * box.height) / height,
        rotation: 0,
      };
      return classesOf(picture).map((name, place) => ({
        ...CONTROL,
        id: `r${place}`,
        type: 'rectanglelabels',
        original_width: width,
        original_height: height,
        value: { ...value, rectanglelabels: [name] },
      }));
    });

    const copies = readdirSync(join(out, 'images')).map(async (name) => {
      const picture = await seen(join(out, 'images', name));
      return { file: join(out, 'images', name), box: picture.box, classes: classesOf(picture) };
    });
    const archives = runPeer<Record<string, string>>(
      'datumaro_boxes.py',
      { classes: CLASSES, images: await Promise.all(copies), out: folder },
      pythonWith('vendor-tools', TOOLS),
    );
    for (const [name, archive] of Object.entries(archives))
      await expectRight(`${TOOLS[0]}, ${name}`, archive);

    for (const format of ['coco', 'yolo'] as const)
      await finish(api.export({ project, format, out: join(folder, `our ${format}`) }));
    const loaded = runPeer<Record<string, { file: string; split: string; boxes: FlatLabel['boxes'] }[]>>(
      'load_boxes.py',
      { folder },
      pythonWith('detector', LOADERS),
    );
    for (const [loader, images] of Object.entries(loaded)) {
      assert.deepEqual(
        [images.length, images.filter(({ split }) => split === 'test').length],
        [PICTURES, 2],
        loader,
      );
      for (const { file, boxes } of images)
        expectContents(
          { classes: boxes.map((box) => box.class), boxes },
          await seen(file),
          `${loader}: ${file}`,
        );
      console.log(`  ${loader}: loads our export, and every box is right`);
    }
  });
}
