import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { numberedImage, numberOf } from '../support/numbered-images';
import { deliver, RESULTS } from '../support/vendors';

const { api, run } = startEngine();

const AWKWARD = [
  '=1+1',
  "it's",
  '"q"',
  'a,b;c',
  '<b>&amp;',
  '${image_url}',
  '$image',
  '007',
  '1e3',
  'TRUE',
  'null',
  '{"a":1}',
  '__proto__',
  'x%20y',
  'a#1?',
  'test',
  'CON',
  'château',
  '猫',
  '🦉',
  '-',
  'k0123456789ab',
];
const textOf = (maxLength) =>
  fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.string({ minLength: 1, maxLength }),
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }),
  );
const names = textOf(8)
  .map((name) => name.replace(/[/\\:*|\0]|^[._@$#]/g, 'x').trim())
  .filter(Boolean);
const paths = fc.uniqueArray(
  fc.tuple(fc.array(names, { maxLength: 1 }), names, fc.constantFrom('png', 'jpeg', 'webp', 'tiff')),
  {
    minLength: 3,
    maxLength: 8,
    selector: (parts) => parts.flat().join('/').normalize().toLowerCase(),
  },
);
const classLists = fc.uniqueArray(
  textOf(12)
    .map((name) => name.trim())
    .filter(Boolean),
  { minLength: 2, maxLength: 5 },
);

async function projectOf(files) {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p.labelpick'), join(folder, 'pool')];
  const named = files.map(([folders, stem, format]) => [...folders, `${stem}.${format}`].join('/'));
  for (const [number, path] of named.entries())
    write(join(pool, path), await numberedImage(number, files[number][2]));
  await run(api.add({ project, pool, features: 'builtin' }));
  await run(api.select({ project, strategy: 'random', budget: named.length }));
  return { folder, project, named };
}

async function labelsByPath(project) {
  const { labels } = await api.marks({ project });
  const images = await api.images({ project, ids: labels.map(([id]) => id) });
  return new Map(images.map(({ path }, place) => [path, labels[place][1]]));
}

test('whatever the files and classes are called, every label comes back to its own image, in every format', async () => {
  await fc.assert(
    fc.asyncProperty(paths, classLists, fc.integer({ min: 1, max: 2 }), async (files, classes, jobs) => {
      const { folder, project, named } = await projectOf(files);
      const classOf = (number) => classes[number % classes.length];

      for (const result of RESULTS) {
        const out = join(folder, result[1]);
        await run(api.export({ project, format: result[0], out, classes, jobs }));
        for (const job of jobs > 1 ? readdirSync(out).map((name) => join(out, name)) : [out]) {
          const file = await deliver(job, result, async (image, offered) => {
            expect(offered.toSorted()).toEqual(classes.toSorted());
            expect(basename(image)).toMatch(/^\d{4}-k[0-9a-f]{12}\.(png|jpg)$/);
            return [classOf(await numberOf(image))];
          });
          expect(await run(api.receive({ project, file }))).toMatchObject({ unknown: [], conflicts: [] });
        }
        expect(await labelsByPath(project), result[1]).toEqual(
          new Map(named.map((path, number) => [path, classOf(number)])),
        );
        if (result !== RESULTS.at(-1))
          for (let left = jobs; left > 0; left--) await run(api.undoDelivery({ project }));
      }

      const train = join(
        (await run(api.export({ project, format: 'dataset', out: join(folder, 'dataset') }))).folder,
        'train',
      );
      const all = readdirSync(train, { recursive: true });
      const entries = all.includes('metadata.jsonl')
        ? readFileSync(join(train, 'metadata.jsonl'), 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : all
            .filter((path) => dirname(path) !== '.')
            .map((path) => ({ file_name: path, label: dirname(path) }));
      expect(entries).toHaveLength(named.length);
      for (const { file_name, label } of entries)
        expect(label).toBe(classOf(await numberOf(join(train, file_name))));
    }),
    { numRuns: 20 },
  );
});
