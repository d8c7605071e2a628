// Masks with holes through Label Studio, Datumaro, pycocotools and Ultralytics, on pictures with every EXIF turn.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { edgesOn, unionOf } from '../../src/main/domain/labels/coverings';
import { maskOf, runsOf } from '../../src/main/domain/labels/run-lengths';
import { filesIn, write } from '../../test/support/files';
import { bitmapOfRuns, frameOf, litIn, runsIn } from '../../test/support/mask-pictures';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';
import { LABEL_STUDIO, withLabelStudio, type Reply } from './label-studio';
import { LOADERS, TOOLS } from './tools';

const CLASS = 'red fox';
const PICTURES = 8;

type Order = Awaited<ReturnType<typeof ordered>>;

export function checkMasks(): Promise<void> {
  console.log('With masks');
  return withEngine(async (api) => {
    const order = await ordered(api);
    const { folder, project, expectRight } = order;
    await throughLabelStudio(order);

    await finish(
      api.export({ project, batch: 1, format: 'cvat', out: join(folder, 'our cvat'), prelabels: true }),
    );
    for (const format of ['coco', 'yolo'] as const)
      await finish(api.export({ project, format, out: join(folder, `our ${format}`) }));
    const { archives, ...byDatumaro } = runPeer<{ archives: Record<string, string> }>(
      'datumaro_masks.py',
      { folder, name: CLASS },
      pythonWith('vendor-tools', TOOLS),
    );
    const loaded = runPeer<object>('load_masks.py', { folder }, pythonWith('detector', LOADERS));
    for (const [reader, wrong] of Object.entries<number[]>({ ...byDatumaro, ...loaded })) {
      assert.ok(wrong.length > 0, reader);
      assert.equal(Math.max(...wrong), 0, reader);
      console.log(`  ${reader}: has every pixel of ${wrong.length} masks of ours right`);
    }
    for (const [name, archive] of Object.entries(archives))
      await expectRight(`${TOOLS[0]}, ${name}`, archive);
  });
}

async function ordered(api: Api) {
  const folder = scratchFolder();
  const [project, pool, out] = ['p.labelpick', 'pool', 'order'].map((name) => join(folder, name));
  const [images, annotations] = [[], []] as object[][];
  for (const id of range(PICTURES)) {
    const lit = await litIn(write(join(pool, `${id}.png`), await frameOf(id, 1 + id)));
    images.push({ id, file_name: `${id}.png`, width: lit.width, height: lit.height });
    annotations.push({ image_id: id, category_id: 1, score: 0.9, segmentation: runsIn(lit) });
  }
  const predictions = write(
    join(folder, 'found.json'),
    JSON.stringify({ images, annotations, categories: [{ id: 1, name: CLASS }] }),
  );
  await finish(api.add({ project, pool, task: 'masks', predictions, features: 'builtin' }));
  await finish(api.describeClass({ project, name: CLASS }));
  await finish(api.select({ project, strategy: 'random', budget: PICTURES }));
  await finish(api.export({ project, format: 'label-studio', out, prelabels: true }));

  async function expectRight(what: string, file: string): Promise<void> {
    for (const { id } of (await api.ledger({ project })).deliveries)
      await finish(api.undoDelivery({ project, delivery: id }));
    const { format } = await finish(api.receive({ project, file }));
    for (const { id, path } of await api.findImages({ project, names: filesIn(pool) })) {
      const [[{ label }], lit] = [
        await api.annotations({ project, ids: [id] }),
        await litIn(join(pool, path)),
      ];
      const size: [number, number] = [lit.height, lit.width];
      const objects = label?.objects.filter((object) => object.class === CLASS) ?? [];
      const mask = maskOf(unionOf(objects.map((object) => edgesOn(size, object))), size);
      assert.deepEqual(bitmapOfRuns(size, runsOf(mask)), lit, `${what}: ${path}`);
    }
    console.log(`  ${what}: read as ${format}, and every pixel is right`);
  }
  return { folder, project, out, expectRight };
}

async function throughLabelStudio({ folder, out, expectRight }: Order): Promise<void> {
  await withLabelStudio(out, async (ask) => {
    const json = async (path: string, body?: unknown) => (await (await ask(path, body)).json()) as Reply;
    const made = await json('/api/projects', {
      title: 'Batch',
      label_config: readFileSync(join(out, 'config.xml'), 'utf8'),
    });
    await json(`/api/projects/${made.id}/import`, JSON.parse(readFileSync(join(out, 'tasks.json'), 'utf8')));

    const tasks = [];
    for (const { id, data } of (await json(`/api/tasks?project=${made.id}`)).tasks) {
      const ours = (await json(`/api/tasks/${id}`)).predictions.at(0)?.result[0].value.rle;
      tasks.push({ id, file: join(out, 'images', basename(data.image)), ours });
    }
    const brushes = runPeer<{ rle: number[]; wrong: number | null; size: number[] }[]>(
      'label_studio_brush.py',
      tasks,
      pythonWith('label-studio', [LABEL_STUDIO]),
    );
    assert.deepEqual([...new Set(brushes.flatMap(({ wrong }) => wrong ?? []))], [0]);
    console.log(`  ${LABEL_STUDIO}: takes our pre-labels, and has every pixel of them right`);

    for (const [place, { rle, size }] of brushes.entries()) {
      const region = {
        id: 'own',
        from_name: 'label',
        to_name: 'image',
        type: 'brushlabels',
        original_width: size[1],
        original_height: size[0],
        value: { format: 'rle', rle, brushlabels: [CLASS] },
      };
      await ask(`/api/tasks/${tasks[place].id}/annotations`, { result: [region] });
    }
    for (const type of ['JSON', 'JSON_MIN']) {
      const bytes = await (await ask(`/api/projects/${made.id}/export?exportType=${type}`)).arrayBuffer();
      await expectRight(`${LABEL_STUDIO}, ${type}`, write(join(folder, type), Buffer.from(bytes)));
    }
  });
}
