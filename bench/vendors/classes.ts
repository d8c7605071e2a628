// One class for each image, through Label Studio, Datumaro and Hugging Face datasets.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import { write } from '../../test/support/files';
import { GREY_STEP, numberedImage, numberOf } from '../../test/support/numbered-images';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';
import { LABEL_STUDIO, withLabelStudio, type Reply } from './label-studio';
import { TOOLS } from './tools';

const CLASS_LISTS = [
  ['owl', 'red fox', 'château'],
  ['a & <b> "c"', '$5 note', "=it's, 007", 'test tube', '🦉'],
];
const NAMES = [
  'a#1.png',
  'cat+dog 100%.png',
  'x y.png',
  'x%20y.png',
  'a/001.png',
  'b/001.png',
  ...range(10).map((number) => `${number}.jpeg`),
];
const SKIPPED = 3;

export async function checkClasses(): Promise<void> {
  const python = pythonWith('vendor-tools', TOOLS);

  for (const classes of CLASS_LISTS) {
    const folder = scratchFolder();
    const [project, pool, studio, cvat] = ['p.labelpick', 'pool', 'studio', 'cvat'].map((name) =>
      join(folder, name),
    );
    const classOf = (number: number): string | null =>
      number === SKIPPED ? null : classes[number % classes.length];
    for (const [number, name] of NAMES.entries())
      write(join(pool, name), await numberedImage(number, name.split('.').at(-1)));
    console.log(`With the classes ${classes.join(' | ')}`);

    await withEngine(async (api) => {
      async function expectRight(what: string, file: string): Promise<void> {
        for (const { id } of (await api.ledger({ project })).deliveries)
          await finish(api.undoDelivery({ project, delivery: id }));
        const { format } = await finish(api.receive({ project, file }));
        const { labels } = await api.marks({ project });
        const images = await api.images({ project, ids: labels.map(([id]) => id) });
        const byPath = new Map(images.map(({ path }, place) => [path, labels[place][1]]));
        assert.deepEqual(
          NAMES.map((name) => byPath.get(name) ?? null),
          range(NAMES.length).map(classOf),
          what,
        );
        console.log(`  ${what}: read as ${format}, and every label is right`);
      }

      await finish(api.add({ project, pool, features: 'builtin' }));
      await finish(api.select({ project, strategy: 'random', budget: NAMES.length, testSample: 4 }));
      await finish(api.export({ project, format: 'label-studio', out: studio, classes }));
      await finish(api.export({ project, format: 'cvat', out: cvat, classes }));

      await withLabelStudio(studio, async (ask) => {
        const json = async (path: string, body?: unknown) => (await (await ask(path, body)).json()) as Reply;
        const made = await json('/api/projects', {
          title: 'Batch',
          label_config: readFileSync(join(studio, 'config.xml'), 'utf8'),
        });
        assert.deepEqual(made.parsed_label_config.label.labels.toSorted(), classes.toSorted());
        await ask('/api/storages/localfiles', { project: made.id, path: join(studio, 'images') });
        await ask(
          `/api/projects/${made.id}/import`,
          JSON.parse(readFileSync(join(studio, 'tasks.json'), 'utf8')),
        );
        for (const { id, data } of (await json(`/api/tasks?project=${made.id}`)).tasks) {
          // Labeled by what Label Studio itself serves.
          const label = classOf(
            await numberOf(
              write(join(folder, 'served'), Buffer.from(await (await ask(data.image)).arrayBuffer())),
            ),
          );
          const result = [
            { from_name: 'label', to_name: 'image', type: 'choices', value: { choices: [label] } },
          ];
          await ask(
            `/api/tasks/${id}/annotations`,
            label === null ? { result: [], was_cancelled: true } : { result },
          );
        }
        for (const type of ['JSON', 'JSON_MIN', 'CSV', 'TSV']) {
          const exported = await (
            await ask(`/api/projects/${made.id}/export?exportType=${type}`)
          ).arrayBuffer();
          await expectRight(`${LABEL_STUDIO}, ${type}`, write(join(folder, type), Buffer.from(exported)));
        }
      });

      const files = readdirSync(join(cvat, 'images')).map((name) => join(cvat, 'images', name));
      const labels = Object.fromEntries(
        await Promise.all(files.map(async (file) => [file, classOf(await numberOf(file))])),
      );
      const offered = (JSON.parse(readFileSync(join(cvat, 'labels.json'), 'utf8')) as { name: string }[]).map(
        ({ name }) => name,
      );
      const archives = runPeer<Record<string, string>>(
        'datumaro_results.py',
        { classes: offered, labels, out: folder },
        python,
      );
      for (const [name, archive] of Object.entries(archives))
        await expectRight(`${TOOLS[0]}, ${name}`, archive);

      const dataset = await finish(api.export({ project, format: 'dataset', out: join(folder, 'dataset') }));
      const splits = runPeer<Record<string, [number, string][]>>(
        'load_dataset.py',
        { folder: dataset.folder, cache: join(folder, 'cache') },
        python,
      );
      assert.deepEqual(Object.keys(splits).sort(), ['test', 'train']);
      const rows = Object.values(splits).flat();
      assert.equal(rows.length, NAMES.length - 1);
      for (const [grey, label] of rows) assert.equal(label, classOf(Math.round(grey / GREY_STEP)));
      console.log(
        `  ${TOOLS[1]}: loads ${splits.train.length} to train and ${splits.test.length} to test, and every label is right`,
      );
    });
  }
}
