import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyOf, keyOfList } from '../../src/main/common/digest';
import { canonical } from '../../src/main/domain/labels/label';
import { Project } from '../../src/main/store/project';
import { packShapes, unpackShapes } from '../../src/main/store/shapes';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { clouds } from '../support/numbers';
import { rowsProject } from '../support/rows-project';

test('any shapes come out of their bytes as they went in', () => {
  const share = fc.double({ min: -1e4, max: 1e4, noNaN: true });
  const object = fc.record(
    {
      class: fc.constant('fox'),
      box: fc.record({ x: share, y: share, width: share, height: share }),
      outline: fc.array(fc.array(share), { minLength: 1 }),
      mask: fc.record({ size: fc.constant([4, 6]), counts: fc.oneof(fc.string(), fc.array(fc.nat())) }),
    },
    { requiredKeys: ['class', 'box'] },
  );
  fc.assert(
    fc.property(fc.array(object), (drawn) => {
      const { objects } = canonical({ tags: [], objects: drawn });
      const unpacked = unpackShapes(packShapes(objects)).map((shape) => ({ class: 'fox', ...shape }));
      expect(JSON.stringify(unpacked)).toBe(JSON.stringify(objects));
    }),
    { seed: 1 },
  );
});

test.each([0, 1, 401])('a list of %i has the key that saved projects know it by', (length) => {
  const values = Array.from({ length }, (_, place) => place);
  const spell = (value) => ({ value, missing: undefined });
  expect(keyOfList(values, spell)).toBe(keyOf(values.map(spell)));
});

const { api, run } = startEngine();

test('a large file is read again only once it or the pool has changed, and its shapes are saved once', async () => {
  const folder = newFolder();
  const [project, pool, labels] = ['p', 'pool', 'coco.json'].map((name) => join(folder, name));
  const segmentation = [[1, 1, 9, 1, 5, 7]];
  const coco = (name) =>
    JSON.stringify({
      info: ' '.repeat(2e6),
      images: [0, 1].map((id) => ({ id, file_name: `${id}.png` })),
      annotations: [0, 1].map((id) => ({ image_id: id, category_id: 1, segmentation, iscrowd: id })),
      categories: [{ id: 1, name }],
    });
  async function add(inputs = {}) {
    const { classes } = await run(api.add({ project, ...inputs }));
    return [classes, run.stages.has('Matching the labels')];
  }
  write(join(pool, '0.png'), await numberedImage(0));
  write(labels, coco('fox'));

  expect(await add({ pool, labels })).toEqual([{ fox: 1 }, true]);
  expect(await add()).toEqual([{ fox: 1 }, false]);
  expect(await add({ pool, labels })).toEqual([{ fox: 1 }, false]);
  write(join(pool, '1.png'), await numberedImage(1));
  expect(await add()).toEqual([{ fox: 2 }, true]);
  write(labels, coco('elk'));
  expect(await add({ dryRun: true })).toEqual([{ fox: 2 }, true]);
  expect(await add()).toEqual([{ elk: 2 }, true]);

  expect(await Project.with(project, ({ db }) => db.value`SELECT count(*) FROM shapes`)).toBe(1);
  await run(api.export({ project, format: 'coco', out: join(folder, 'out') }));
  const { annotations } = JSON.parse(
    readFileSync(join(folder, 'out/annotations/instances_train.json'), 'utf8'),
  );
  expect(annotations.map((one) => [one.iscrowd, one.segmentation]).sort()).toEqual([
    [0, segmentation],
    [1, segmentation],
  ]);
});

test('the totals of a large project follow an edit and its undo', async () => {
  const { call, ask } = await rowsProject({ api, run }, { examples: clouds(10_030, 2, 3, 0), labeled: 30 });
  const before = { fox: 10, owl: 10, elk: 10 };
  expect((await ask('status')).classes).toEqual(before);
  await call('label', { ids: [10_000], class: 'fox' });
  expect(await ask('status')).toMatchObject({ labeled: 31, classes: { ...before, fox: 11 } });
  await call('add');
  await call('undo');
  expect(await ask('status')).toMatchObject({ labeled: 30, classes: before });
});

test('a pool is read again only if one of its files has changed, or the cache is gone', async () => {
  const [project, pool] = [join(newFolder(), 'p.labelpick'), newFolder()];
  const file = write(join(pool, 'a.png'), await numberedImage(1));
  async function isScanned() {
    run.stages.clear();
    await run(api.add({ project, pool }));
    return run.stages.has('Looking for images');
  }
  expect([await isScanned(), await isScanned()]).toEqual([true, false]);
  const { atime, mtime } = statSync(file);
  utimesSync(write(file, await numberedImage(2)), atime, mtime);
  expect([await isScanned(), await isScanned()]).toEqual([true, false]);
  for (const name of ['cache.db', 'cache.db-wal', 'cache.db-shm'])
    rmSync(join(project, name), { force: true });
  expect(await isScanned()).toBe(true);
});
