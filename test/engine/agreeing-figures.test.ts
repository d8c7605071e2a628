import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromFlatLabel } from '../../src/main/api/contract';
import { toSharp } from '../../src/main/images/pixels';
import { startEngine } from '../support/engine';
import { fashion, filesIn, newFolder, write, writeDataset } from '../support/files';
import { ownerOf, truthOf } from '../support/owner';

const { api, run, cli } = startEngine();

test('the comparison with random has the number and the cost of the selected images alone', async () => {
  const inputs = await writeDataset(newFolder(), { pool: 80, labeled: 30 });
  const { project } = await run(api.add(inputs));
  await run(
    api.select({ project, budget: 60, testSample: 10, checks: 6, pricing: { kind: 'flat', price: '0.10' } }),
  );
  await run(api.makeSurvey({ project }));
  expect(await run(api.compareBatch({ project }))).toMatchObject({ batch: { images: 44 }, cost: '4.40' });
});

test('duplicates are counted without the excluded, and one of each group can stay', async () => {
  const { project, pool, labels } = await writeDataset(newFolder(), { pool: 80, labeled: 10 });
  const images = await fashion();
  for (const copy of ['a', 'b']) copyFileSync(join(pool, '1.png'), join(pool, `1 ${copy}.png`));
  for (const number of [2, 3])
    await toSharp(images[600 + number].pixels)
      .linear(0.98, 0)
      .toFile(join(pool, `${number} again.png`));
  copyFileSync(join(labels, images[0].name, '0.png'), join(pool, 'labeled.png'));
  expect(await run(api.add({ project, pool, labels }))).toMatchObject({ pool: 84, copies: 1 });
  await run(api.makeSurvey({ project }));
  const idsOf = async (...names) => (await api.findImages({ project, names })).map(({ id }) => id);
  const counted = async (name) =>
    (await api.health({ project })).findings.find((finding) => finding.name === name).images;
  const excluded = async () =>
    (await api.images({ project, ids: (await api.marks({ project })).excluded }))
      .map(({ path }) => path)
      .sort();

  const near = await counted('nearDuplicates');
  await run(api.decide({ project, ids: await idsOf('2 again.png'), decision: 'exclude' }));
  expect([
    await counted('nearDuplicates'),
    (await api.duplicates({ project, finding: 'nearDuplicates' })).flat().length,
  ]).toEqual([near - 2, near - 2]);
  await run(api.decide({ project, ids: await idsOf('1 a.png'), decision: 'exclude' }));
  expect((await run(api.undo({ project }))).edit).toBe('Never send 1 image, and 2 identical files');

  await run(api.decide({ project, ids: await idsOf('1 b.png'), decision: 'keep' }));
  await run(api.keepOneOfEach({ project, finding: 'exactDuplicates' }));
  expect(await excluded()).toEqual(['1 a.png', '1.png', '2 again.png']);
  await run(api.keepOneOfEach({ project, finding: 'nearDuplicates' }));
  expect(await excluded()).toEqual(['1 a.png', '1.png', '2 again.png', '3 again.png']);
  expect((await run(api.select({ project, strategy: 'random', budget: 80 }))).picks[0].path).toBe('1 b.png');
  for (let edit = 0; edit < 2; edit++) await run(api.undo({ project }));
  expect([await excluded(), (await api.marks({ project })).kept]).toEqual([
    ['2 again.png'],
    await idsOf('1 b.png'),
  ]);
});

test('the rows that a sheet did not reach are owed, and neither skipped nor to rework', async () => {
  const owner = await ownerOf(api);
  const { rows } = await owner.send();
  const lines = rows.map(
    ({ key, number }, place) => `${key},${place === 1 || place > 3 ? '' : truthOf(number)}`,
  );
  const receipt = await owner.call('receive', {
    file: write(owner.at('half.csv'), ['key,label', ...lines].join('\n')),
  });
  expect([receipt.matched, receipt.skipped, receipt.missing.length]).toEqual([3, 1, 4]);
  expect((await owner.ask('ledger')).batches[0].rework.map(({ key }) => key)).toEqual([rows[1].key]);
});

test('an owner who keeps their own label has settled the conflict, until that is undone', async () => {
  const owner = await ownerOf(api);
  const { train, sheet } = await owner.send();
  await owner.label(train[0], 'badger');
  await owner.call('receive', { file: sheet() });
  const [{ id, own }] = (await owner.ask('ledger')).conflicts;
  await owner.call('label', { ids: [id], label: fromFlatLabel(own) });
  expect([(await owner.ask('ledger')).conflicts, (await owner.ask('history', { id })).label]).toEqual([
    [],
    'badger',
  ]);
  await owner.call('undo');
  expect((await owner.ask('ledger')).conflicts).toHaveLength(1);
});

test('a second export says that it repeats, and goes without a file that is gone or examples that were all checks', async () => {
  const owner = await ownerOf(api);
  const { train } = await owner.send({ budget: 12, checks: 8 });
  rmSync(owner.at('pool', `${train[0]}.png`));
  for (const name of ['before a scan', 'after one']) {
    const { stdout, stderr } = await cli([
      'export',
      owner.project,
      '--format=folder',
      `--out=${owner.at(name)}`,
      '--json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ images: 11, repeats: true });
    expect(stderr).toMatch(/repeats batch 1.*leaves out 1 image.*shows no examples/s);
    expect(filesIn(owner.at(name, 'images'))).toHaveLength(11);
    await owner.call('add');
  }
});

test('a typed path is taken as a shell would, and a name that cannot be is refused with the cause', async () => {
  const path = newFolder();
  await api.create({ project: join(path, 'taken') });
  mkdirSync(join(path, 'empty'));
  const check = (name, isProject = true) => api.checkPath({ path, name, isProject });
  expect(await api.checkPath({ path: '~/projects' })).toBe(join(homedir(), 'projects'));
  expect(await check('empty', false)).toBe(join(path, 'empty'));
  await expect(check('Trash 12/27')).rejects.toThrow('cannot have "/"');
  await expect(check('é'.repeat(130))).rejects.toThrow('too long');
  await expect(check('taken')).rejects.toThrow('already a project');
  await expect(check('taken.labelpick', false)).rejects.toThrow('already something');
  await expect(api.create({ project: join(path, 'x'.repeat(300)) })).rejects.toThrow(
    'too long for this disk',
  );
});
