import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { labeledItems } from '../../src/main/store/labels';
import { startEngine } from '../support/engine';
import { FIXTURES, newFolder, write, writeDataset } from '../support/files';

const { api, run, engine } = startEngine();
const dataset = () => writeDataset(newFolder(), { pool: 12, labeled: 20 });
const labelsOf = (project) =>
  Object.fromEntries(labeledItems(engine.open(project).db).map((item) => [item.path, item.label.tags[0]]));

test('a pool and class folders give counts and classes, and a second time no image is read', async () => {
  const inputs = await dataset();
  const status = await run(api.add(inputs));
  expect(status).toMatchObject({
    items: 32,
    pool: 12,
    labeled: 20,
    pending: 0,
    skipped: [],
    features: '28×28 grey pixels',
  });
  expect(status.classes).toMatchObject({ trouser: 4, coat: 4 });
  expect(run.stages).toContain('Reading images');

  const again = [expect.objectContaining({ labeled: 0, changed: [] })];
  expect(await run(api.add(inputs))).toEqual({ ...status, reviews: again });
  expect(run.stages).not.toContain('Reading images');
});

test('the built-in features of photographs are their colour, edges and texture', async () => {
  const status = await run(api.add({ project: join(newFolder(), 'odd'), pool: join(FIXTURES, 'images') }));
  expect(status).toMatchObject({ items: 29, features: 'colour, edges and texture' });
});

test('labeled images, and copies of them, leave the pool', async () => {
  const { project, pool, labels, folder } = await dataset();
  copyFileSync(join(pool, '0.png'), join(labels, 'coat', 'copied.png'));
  expect(await run(api.add({ project, pool, labels }))).toMatchObject({ pool: 11, labeled: 21 });
  const table = write(join(folder, 'more.csv'), 'path,label\n1.png,hat\n2.png,hat\nnowhere.png,hat\n');
  const status = await run(api.add({ project, labels: table }));
  expect(status).toMatchObject({ pool: 9, labeled: 23, classes: { hat: 2 } });
  expect(status.warnings).toContainEqual(expect.stringContaining('"nowhere.png"'));
  await run(api.removeLabels({ project, source: status.labelSources[1].id }));
  expect(await api.status({ project })).toMatchObject({ pool: 11, labeled: 21 });
});

test('class folders inside the pool label it in place', async () => {
  const { project, folder, labels } = await dataset();
  expect(await run(api.add({ project, pool: folder, labels }))).toMatchObject({
    items: 32,
    pool: 12,
    labeled: 20,
  });
});

test('labels follow their images through renames, swaps, edits, absence and a move', async () => {
  const { project, pool, folder } = await dataset();
  const table = write(join(folder, 'labels.csv'), 'path,label\n0.png,a\n1.png,b\n2.png,c\n3.png,d\n');
  await run(api.add({ project, pool, labels: table }));
  const move = (from, to) => renameSync(join(pool, from), join(pool, to));
  move('0.png', 'swap');
  move('1.png', '0.png');
  move('swap', '1.png');
  write(join(pool, '2.png'), Buffer.concat([readFileSync(join(pool, '2.png')), Buffer.from('edited')]));
  move('3.png', '../away.png');

  const { warnings } = await run(api.add({ project, pool }));
  expect(labelsOf(project)).toEqual({ '1.png': 'a', '0.png': 'b', '2.png': 'c' });
  expect(warnings.join('\n')).toMatch(/files of 1 label are gone[^]*Changed since.*2\.png/);

  move('../away.png', 'back.png');
  renameSync(pool, join(folder, 'moved'));
  await run(api.add({ project, pool: join(folder, 'moved') }));
  expect(labelsOf(project)).toEqual({ '1.png': 'a', '0.png': 'b', '2.png': 'c', 'back.png': 'd' });
});

test('folders that are away are named, and found again in their new place', async () => {
  const { project, pool, labels, folder } = await dataset();
  const table = write(join(folder, 'gone.csv'), 'path,label\n0.png,hat\n1.png,hat\n');
  await run(api.add({ project, pool, labels: table }));
  await run(api.add({ project, labels }));
  const before = labelsOf(project);
  rmSync(table);
  for (const path of [pool, labels]) renameSync(path, `${path} moved`);
  const away = async () =>
    (await api.status({ project })).warnings.filter((warning) => warning.includes('cannot be found'));
  expect(await away()).toEqual([expect.stringContaining(pool), expect.stringContaining(labels)]);

  await run(api.add({ project, pool: `${pool} moved` }));
  // The cache has all that a ranking needs, but a dataset needs the files.
  expect(await run(api.select({ project, budget: 2 }))).toMatchObject({ budget: 2 });
  await expect(run(api.export({ project, format: 'dataset', out: join(folder, 'out') }))).rejects.toThrow(
    `${labels} cannot be found`,
  );
  const status = await run(api.add({ project, labels: `${labels} moved` }));
  expect(status.labelSources.map(({ location }) => location)).toEqual([table, `${labels} moved`]);
  expect([await away(), labelsOf(project), status.items]).toEqual([[], before, 32]);
});

test('a table that is gone keeps its labels under another that disagrees with it', async () => {
  const { project, pool, folder } = await dataset();
  const gone = write(join(folder, 'gone.csv'), 'path,label\n0.png,hat\n');
  await run(api.add({ project, pool, labels: gone }));
  rmSync(gone);
  const wrong = write(join(folder, 'wrong.csv'), 'path,label\n0.png,coat\n');
  const { labelSources } = await run(api.add({ project, labels: wrong }));
  await run(api.removeLabels({ project, source: labelSources.at(-1).id }));
  expect(labelsOf(project)).toEqual({ '0.png': 'hat' });
});

test('scanning again does not hand labels back to the names in an unchanged table', async () => {
  const { project, pool, folder } = await dataset();
  const table = write(join(folder, 'labels.csv'), 'path,label\n0.png,a\nlate.png,b\n');
  await run(api.add({ project, pool, labels: table }));
  renameSync(join(pool, '0.png'), join(pool, 'renamed.png'));
  renameSync(join(pool, '5.png'), join(pool, '0.png'));
  renameSync(join(pool, '6.png'), join(pool, 'late.png'));
  await run(api.add({ project }));
  expect(labelsOf(project)).toEqual({ 'renamed.png': 'a', 'late.png': 'b' });
});

describe('bad input', () => {
  test.each([
    ['a missing pool', (folder) => ({ pool: join(folder, 'nowhere') }), /does not exist/],
    [
      'an empty pool',
      (folder) => (mkdirSync(join(folder, 'empty')), { pool: join(folder, 'empty') }),
      /has no images/,
    ],
    [
      'a pool of broken files',
      (folder) => (write(join(folder, 'bad/a.jpg'), 'text'), { pool: join(folder, 'bad') }),
      /a\.jpg: Its content is not an image/,
    ],
    ['a file for a pool', (folder) => ({ pool: join(folder, 'pool/0.png') }), /is a file/],
    [
      'labels that match no image',
      (folder) => ({ labels: write(join(folder, 'l.csv'), 'path,label\nx.png,a') }),
      /No label in .* matches an image/,
    ],
    [
      'a table with other columns',
      (folder) => ({ labels: write(join(folder, 'l.csv'), 'a,b\n1,2') }),
      /"path" and "label"/,
    ],
    ['labels with no class folders', (folder) => ({ labels: join(folder, 'pool') }), /has no class folders/],
    [
      'unknown features',
      () => ({ features: 'magic' }),
      /must be builtin, dinov2-small, dinov2-base, or a file/,
    ],
  ])('%s is refused, and the project stays as it was', async (_name, badInput, message) => {
    const inputs = await dataset();
    const before = await run(api.add(inputs));
    await expect(run(api.add({ project: inputs.project, ...badInput(inputs.folder) }))).rejects.toThrow(
      message,
    );
    expect(await api.status(inputs)).toEqual({ ...before, reviews: undefined });
  });

  test('a mistyped pool makes no project', async () => {
    const project = join(newFolder(), 'typo.labelpick');
    await expect(run(api.add({ project, pool: `${project}-pool` }))).rejects.toThrow('does not exist');
    expect(existsSync(project)).toBe(false);
  });

  test('a pool whose disk is unplugged is not emptied', async () => {
    const inputs = await dataset();
    const before = await run(api.add(inputs));
    rmSync(inputs.pool, { recursive: true });
    mkdirSync(inputs.pool);
    await expect(run(api.add({ project: inputs.project }))).rejects.toThrow('has no images');
    expect(await api.status(inputs)).toEqual({
      ...before,
      reviews: undefined,
      poolFolders: [{ ...before.poolFolders[0], isAway: true }],
      warnings: [expect.stringContaining('Connect its disk'), ...before.warnings],
    });
  });
});
