// Steps that are each right by themselves, in the orders that could put a label on the wrong image or misstate the money.
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { labelsIn, startEngine } from '../support/engine';
import { filesIn, newFolder, readCsv, write, writeDataset } from '../support/files';
import { numberOf } from '../support/numbered-images';
import { ownerOf, swapNames, truthOf } from '../support/owner';
import { deliver } from '../support/vendors';

const { api, run, labelpick } = startEngine();
const wrongly = (number) => truthOf(number + 1);
const only = (wanted, name) => (number) => wanted.includes(number) && (name ?? truthOf(number));

describe('a label stays with its picture', () => {
  test('when the pool becomes other pictures with the same names', async () => {
    const { at, call, draw, table, dataset } = await ownerOf(api);
    await table('labels.csv', ['0.png,heron', '1.png,wolf']);
    for (const number of range(12)) await draw(`other/${number}.png`, 12 + number);
    await call('add', { pool: at('other') });
    await call('add');
    const { places } = await dataset();
    expect(places).toMatchObject({ 0: 'train/heron', 1: 'train/wolf' });
    expect(Object.keys(places)).toHaveLength(10);
  });

  test('when two files swap names, and the table gets a row', async () => {
    const { at, call, table, dataset } = await ownerOf(api);
    await table('labels.csv', ['0.png,heron', '1.png,wolf']);
    swapNames(at('pool/0.png'), at('pool/5.png'));
    await call('add');
    await table('labels.csv', ['0.png,heron', '1.png,wolf', '2.png,wolf']);
    const { places } = await dataset();
    expect(places).toMatchObject({ 0: 'train/heron', 1: 'train/wolf', 2: 'train/wolf' });
    expect(places[5]).toBeUndefined();
  });

  test('when an older backup is restored, and other images are added before the answers come', async () => {
    const { at, project, call, draw, send, receive, dataset } = await ownerOf(api);
    labelpick.close();
    cpSync(project, at('backup'), { recursive: true });
    for (const number of range(12, 18)) await draw(`pool/new/${number}.png`, number);
    await call('add');
    const { sheet } = await send({ budget: 18 });
    labelpick.close();
    rmSync(project, { recursive: true });
    renameSync(at('backup'), project);
    rmSync(at('pool/new'), { recursive: true });
    for (const number of range(18, 24)) await draw(`pool/new/${number}.png`, number);
    await call('add');

    const receipt = await receive(sheet((number) => `is ${number}`));
    expect(receipt).toMatchObject({ labeled: 12 });
    expect(receipt.unknown).toHaveLength(6);
    const { places } = await dataset();
    for (const number of range(24))
      expect(places[number]).toBe(number < 12 ? `train/is ${number}` : undefined);
  });

  test.each([false, true])('when a pending file is replaced in place (scanned: %s)', async (isScanned) => {
    const { call, draw, send, receive, dataset } = await ownerOf(api);
    const { sheet, train } = await send();
    const path = `${train[0]}.png`;
    await draw(`pool/${path}`, 20);
    if (isScanned) await call('add');
    expect(await receive(sheet())).toMatchObject({ labeled: 7, heldBack: [{ path }] });
    await call('add');
    expect((await dataset()).places[20]).toBeUndefined();

    await draw('pool/back.png', train[0]);
    await call('add');
    expect((await dataset()).places[train[0]]).toBe(`train/${truthOf(train[0])}`);
  });
});

describe('the owner’s last word stands', () => {
  test.each([renameSync, (from, to) => cpSync(from, to, { recursive: true })])(
    'when the folder of labels is added again from another place (%#)',
    async (move) => {
      const { at, call, label, labels } = await ownerOf(api);
      await label(24, 'heron');
      move(at('labeled'), at('moved'));
      const status = await call('add', { labels: at('moved') });
      expect(status).toMatchObject({ labeled: 8, items: 20 });
      expect((await labels())[24]).toBe('heron');
    },
  );

  test('and an undo gives the word before it, though that was a table’s', async () => {
    const { call, label, labels, table } = await ownerOf(api);
    await label(0, 'heron');
    await table('labels.csv', ['0.png,wolf']);
    await label(0, 'owl');
    expect((await call('undo')).changed).toMatchObject([{ from: 'owl', to: 'wolf' }]);
    expect((await labels())[0]).toBe('wolf');
  });

  test('and a table that would change it waits to be accepted', async () => {
    const { label, labels, table } = await ownerOf(api);
    await label(0, 'heron');
    const { reviews } = await table('labels.csv', ['0.png,wolf'], { accepted: [] });
    expect(reviews).toMatchObject([{ saved: false, changed: [{ from: 'heron', to: 'wolf' }] }]);
    expect((await labels())[0]).toBe('heron');
    await table('labels.csv', ['0.png,wolf'], { accepted: [reviews[0].token] });
    expect((await labels())[0]).toBe('wolf');
  });
});

describe('a later file', () => {
  test('lists each label that it changes', async () => {
    const { send, receive, labels } = await ownerOf(api);
    const { sheet, train } = await send();
    await receive(sheet());
    const [second, before] = [sheet((n) => (n === train[0] ? 'heron' : truthOf(n))), await labels()];
    const changed = [{ path: `${train[0]}.png`, from: truthOf(train[0]), to: 'heron' }];
    expect(await receive(second, { dryRun: true })).toMatchObject({ changed, answeredBefore: 8 });
    expect(await labels()).toEqual(before);
    expect(await receive(second, { correct: true })).toMatchObject({ changed });
  });

  test('is not reverted by the first again, after a batch with checks', async () => {
    const { send, receive, label, labels } = await ownerOf(api);
    const { sheet, train } = await send();
    const first = sheet();
    await receive(first);
    await receive(sheet(only([train[0]], 'heron')), { correct: true });
    await label(train[1], 'wolf');
    await send({ budget: 11, checks: 9 });
    const before = await labels();
    expect(await receive(first)).toMatchObject({ repeated: true, changed: [] });
    expect(await labels()).toEqual(before);
  });

  test('is a second opinion under another name, and a vote can be withdrawn', async () => {
    const { call, idsOf, send, receive, labels } = await ownerOf(api);
    const { sheet, train } = await send();
    const [disputed] = train;
    await receive(sheet(), { annotator: 'A' });
    const second = sheet((n) => (n === disputed ? 'heron' : truthOf(n)));
    expect(await receive(second, { annotator: 'B' })).toMatchObject({
      answeredBefore: 0,
      conflicts: [{ path: `${disputed}.png`, kind: 'tie' }],
    });
    await call('withdrawVotes', { ids: await idsOf(disputed), author: 'A' });
    expect((await labels())[disputed]).toBe('heron');
  });

  test('counts for its own person, though every Label Studio calls them user 1', async () => {
    const { at, call, receive, labels } = await ownerOf(api);
    await call('select', { strategy: 'random', budget: 12 });
    await call('export', { format: 'label-studio', out: at('order') });
    for (const [annotator, answer] of Object.entries({ A: truthOf, B: truthOf, C: wrongly })) {
      const answers = async (file) => [answer(await numberOf(file))];
      const file = await deliver(at('order'), ['label-studio', 'export.json'], answers, `${annotator}.json`);
      expect(await receive(file, { annotator })).toMatchObject({ repeated: false, changed: [] });
    }
    for (const [number, label] of Object.entries(await labels())) expect(label).toBe(truthOf(number));
  });

  test('is not saved if it has changed since its preview', async () => {
    const { send, receive, labels } = await ownerOf(api);
    const { sheet } = await send();
    const [file, before] = [sheet(), await labels()];
    const { token } = await receive(file, { dryRun: true });
    renameSync(sheet(wrongly), file);
    const refused = await receive(file, { expect: token });
    expect(refused).toMatchObject({ outdated: true, delivery: null });
    expect(await labels()).toEqual(before);
    expect(await receive(file, { expect: refused.token })).toMatchObject({ outdated: false, labeled: 8 });
  });

  test('leaves ties out of the dataset, with a warning, whenever they came about', async () => {
    const { send, receive, dataset } = await ownerOf(api);
    const { sheet, train } = await send();
    const [atOnce, later] = train;
    await receive(
      sheet((n) => (n === atOnce ? undefined : truthOf(n))),
      { annotator: 'A' },
    );
    await receive(sheet(only([later], 'heron')), { annotator: 'B' });
    const both = sheet(only([atOnce], 'heron'));
    const row = readFileSync(both, 'utf8').split('\n')[1];
    await receive(write(both, `file,label,annotator\n${row},C\n${row.replace('heron', 'wolf')},D`));
    const { places, warnings } = await dataset();
    expect([places[atOnce], places[later]]).toEqual([undefined, undefined]);
    expect(warnings).toEqual([expect.stringContaining('2 images on which the annotators are tied')]);
  });
});

describe('an answer belongs to one export', () => {
  async function sentTwice() {
    const owner = await ownerOf(api);
    const first = await owner.send({ budget: 12 });
    await owner.call('cancelBatch', { batch: first.id });
    const second = await owner.send({ budget: 12, pricing: { kind: 'flat', price: '2' } });
    const spent = async () => [(await owner.account(first.id)).spent, (await owner.account(second.id)).spent];
    return { ...owner, first, second, spent };
  }

  test('which its keys name', async () => {
    const { first, receive, spent } = await sentTwice();
    expect(await receive(first.sheet())).toMatchObject({ batches: [first.id], possibleBatches: [] });
    expect(await spent()).toEqual(['6.00', '0.00']);
  });

  test('or the owner, where the file has only paths', async () => {
    const { first, second, receive, spent } = await sentTwice();
    const file = first.sheet(truthOf, ({ number }) => `${number}.png`);
    expect(await receive(file, { dryRun: true })).toMatchObject({ possibleBatches: [first.id, second.id] });
    await receive(file, { batch: first.id });
    expect(await spent()).toEqual(['6.00', '0.00']);
  });

  test('though it is given as labels, in sorted folders or a sheet of keys', async () => {
    const { at, call, send, account } = await ownerOf(api);
    const { id, out, rows, sheet } = await send();
    for (const { file, number } of rows.slice(0, 5))
      cpSync(join(out, file), at('sorted', truthOf(number), file.split('/')[1]));
    expect(await call('add', { labels: at('sorted') })).toMatchObject({
      items: 20,
      reviews: [{ saved: true, receipt: { labeled: 5, batches: [id] } }],
    });
    expect(await call('add', { labels: sheet() })).toMatchObject({
      reviews: [{ saved: true, receipt: { labeled: 3 } }],
    });
    expect(await account(id)).toMatchObject({ returned: 8, spent: '4.00' });
  });
});

describe('a role belongs to the item', () => {
  const testedIn = ({ places }) =>
    Object.keys(places).flatMap((number) => (places[number].startsWith('test/') ? Number(number) : []));

  test('so a cancelled test sample that is labeled late is still tested on', async () => {
    const { call, send, receive, dataset } = await ownerOf(api);
    const { id, sheet, test: sample } = await send({ testSample: 3 });
    await call('cancelBatch', { batch: id });
    await receive(sheet());
    expect(new Set(testedIn(await dataset()))).toEqual(new Set(sample));
  });

  test('so one that is selected anew is trained on', async () => {
    const { call, send, receive, dataset } = await ownerOf(api);
    const first = await send({ testSample: 3 });
    await receive(first.sheet());
    await call('cancelBatch', { batch: first.id });
    await call('undoDelivery');
    await receive((await send({ budget: 12 })).sheet());
    expect(testedIn(await dataset())).toEqual([]);
  });
});

describe('a check', () => {
  test('keeps its truth when the source of its label is removed', async () => {
    const { ask, call, send, receive, labels, account } = await ownerOf(api);
    const { id, sheet, checks } = await send({ checks: 2 });
    await receive(sheet((n) => (n === checks[0] ? wrongly(n) : truthOf(n))));
    const [source] = (await ask('status')).labelSources;
    await call('removeLabels', { source: source.id });
    expect((await labels())[checks[0]]).toBeUndefined();
    expect((await account(id)).checks).toEqual({ sent: 2, answered: 2, right: 1 });
  });

  test.each([truthOf, wrongly])('keeps its first score after rework, which empties (%#)', async (again) => {
    const { at, call, send, receive, label, account } = await ownerOf(api);
    const { id, rows, sheet, checks, train } = await send({ checks: 2 });
    const slips = { [checks[0]]: wrongly(checks[0]), [train[0]]: ' ', [train[1]]: ' ' };
    await receive(sheet((n) => slips[n] ?? truthOf(n)));
    await label(train[1], 'owl');
    await call('saveRework', { out: at('rework.csv') });
    const asked = readCsv(at('rework.csv')).map(({ key }) => rows.find((row) => row.key === key).number);
    expect(new Set(asked)).toEqual(new Set([checks[0], train[0]]));
    await receive(sheet((n) => asked.includes(n) && again(n)));
    expect(await account(id)).toMatchObject({ checks: { answered: 2, right: 1 }, rework: [] });
  });

  test('is one that no vendor has seen, while there are such', async () => {
    const { send } = await ownerOf(api);
    const first = await send({ budget: 4, checks: 2 }, { examples: 1 });
    const examples = filesIn(join(first.out, 'examples')).map((name) => join(first.out, 'examples', name));
    const seen = [...first.checks, ...(await Promise.all(examples.map(numberOf)))];
    const second = await send({ budget: 6, checks: 4 });
    expect(new Set([...seen, ...second.checks]).size).toBe(8);
  });

  test('is not a label that Health suspects', async () => {
    const { project, pool, labels } = await writeDataset(newFolder(), { pool: 20, labeled: 150 });
    const [boot] = filesIn(join(labels, 'ankle boot'));
    renameSync(join(labels, 'ankle boot', boot), join(labels, 'trouser', boot));
    await run(api.add({ project, pool, labels }));
    const { picks } = await run(api.select({ project, strategy: 'random', budget: 121, checks: 120 }));
    const trousers = picks.filter(({ role, path }) => role === 'check' && path.startsWith('trouser/'));
    expect(trousers.length).toBeGreaterThan(10);
    expect(trousers.map(({ path }) => path)).not.toContain(`trouser/${boot}`);
  });
});

describe('a draft', () => {
  test('has its first image back when Never send is undone after a new ranking', async () => {
    const { ask, call } = await ownerOf(api);
    const request = { strategy: 'kcenter', budget: 4 };
    const [first] = (await call('select', request)).picks;
    await call('decide', { ids: [first.id], decision: 'exclude' });
    await call('select', { ...request, afresh: true });
    await call('undo');
    expect(await ask('draft')).toMatchObject({ stale: false, budget: 4 });
    expect((await ask('draft')).picks[0]).toMatchObject({ id: first.id, rank: 1 });
  });

  test('is stale while its table of prices is another', async () => {
    const { at, ask, call } = await ownerOf(api);
    const prices = (price) =>
      write(at('prices.csv'), ['path,price', ...range(12).map((n) => `${n}.png,${price}`)].join('\n'));
    await call('select', { strategy: 'random', budget: 4, pricing: { kind: 'table', file: prices('1') } });
    prices('25');
    expect((await ask('draft')).stale).toBe(true);
    await expect(call('export', { format: 'folder', out: at('order') })).rejects.toThrow(
      'prices has changed',
    );
    prices('1');
    expect(await call('export', { format: 'folder', out: at('order') })).toMatchObject({ cost: '4.00' });
  });
});

describe('a pool that has moved', () => {
  test('is ranked and exported without a labeled file that was deleted, which is named', async () => {
    const { at, call, table, dataset } = await ownerOf(api);
    await table('labels.csv', ['0.png,fox', '1.png,owl']);
    renameSync(at('pool'), at('moved'));
    rmSync(at('moved/1.png'));
    expect((await call('add', { pool: at('moved') })).warnings).toEqual([expect.stringContaining('1.png')]);
    expect((await call('select', { strategy: 'kcenter', budget: 3 })).budget).toBe(3);
    const { places, warnings } = await dataset();
    expect(Object.keys(places)).toHaveLength(9);
    expect(warnings).toEqual([expect.stringContaining('1.png')]);
  });

  test('keeps its class folders, and the marks of files that were turned meanwhile', async () => {
    const { folder, project, pool, labels } = await writeDataset(newFolder(), { pool: 12, labeled: 12 });
    renameSync(labels, join(pool, 'sorted'));
    await run(api.add({ project, pool, labels: join(pool, 'sorted') }));
    const [labeled, excluded] = await api.findImages({ project, names: ['pool/0.png', 'pool/1.png'] });
    await run(api.label({ project, ids: [labeled.id], class: 'Coat' }));
    await run(api.decide({ project, ids: [excluded.id], decision: 'exclude' }));
    const before = await labelsIn(api, project);

    const moved = join(folder, 'moved');
    renameSync(pool, moved);
    for (const file of [join(moved, '0.png'), join(moved, '1.png')])
      write(file, await sharp(readFileSync(file)).rotate(90).toBuffer());
    expect(await run(api.add({ project, pool: moved }))).toMatchObject({ items: 24, pool: 10, excluded: 1 });
    expect(await labelsIn(api, project)).toEqual(before);

    mkdirSync(join(moved, 'sorted/Hat'));
    renameSync(join(moved, '2.png'), join(moved, 'sorted/Hat/2.png'));
    expect((await run(api.add({ project }))).classes.Hat).toBe(1);
  });
});

test('nothing is written over an image, a project or its inputs, or into a pool by way of a link', async () => {
  const { at, project, call, table } = await ownerOf(api);
  await table('labels.csv', ['0.png,fox']);
  await call('select', { strategy: 'random', budget: 3 });
  symlinkSync(at('pool/1.png'), at('link.csv'));
  for (const out of [at('pool/1.png'), at('link.csv'), join(project, 'project.db'), at('labels.csv')]) {
    const bytes = readFileSync(out);
    for (const route of ['saveRanking', 'saveRework'])
      await expect(call(route, { out })).rejects.toThrow('Choose another name');
    expect(readFileSync(out)).toEqual(bytes);
  }

  mkdirSync(at('disk'));
  symlinkSync(at('disk'), at('pool/more'));
  symlinkSync(at('pool'), at('shortcut'));
  for (const out of [at('pool/more/order'), at('disk/order'), at('shortcut/order')])
    for (const format of ['folder', 'dataset'])
      await expect(call('export', { format, out })).rejects.toThrow('never writes to image folders');
  expect(filesIn(at('disk'))).toEqual([]);
});

test('of a table with very many unmatched rows, the status has a count and a page', async () => {
  const { call, table } = await ownerOf(api);
  const unmatched = range(20_000).map((n) => `no/${n}.jpg,fox`);
  const { reviews, ...status } = await table('labels.csv', ['0.png,fox', ...unmatched]);
  const source = status.labelSources.at(-1);
  expect(source.unusedCount).toBe(20_000);
  for (const part of [status, reviews]) expect(JSON.stringify(part).length).toBeLessThan(30_000);
  expect(await call('unusedEntries', { source: source.id, offset: 19_999, limit: 5 })).toMatchObject({
    total: 20_000,
    entries: [{ path: 'no/19999.jpg' }],
  });
});
