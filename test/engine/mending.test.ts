// What an owner does to put classes, sources and single labels right.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { ownerOf, truthOf } from '../support/owner';
import { writeScenes } from '../support/scenes';

const { api, run, cli: labelpick } = startEngine();
const field = (classes, name) => Object.fromEntries(classes.map((entry) => [entry.name, entry[name]]));

test('a renamed class keeps its digit and its labels, also those that come under the old name', async () => {
  const { ask, call, send, receive, labels } = await ownerOf(api);
  const { sheet } = await send();
  const rename = { from: 'fox', to: 'vixen' };
  expect((await call('renameClass', { ...rename, dryRun: true })).changed).toHaveLength(4);
  expect(field(await ask('classes'), 'digit')).toEqual({ fox: '1', owl: '2' });

  await call('renameClass', rename);
  expect(await receive(sheet())).toMatchObject({ newClasses: [] });
  await call('add');
  expect(field(await ask('classes'), 'digit')).toEqual({ owl: '2', vixen: '1' });
  expect(new Set(Object.values(await labels()))).toEqual(new Set(['owl', 'vixen']));

  await call('undo');
  for (const [number, label] of Object.entries(await labels())) expect(label).toBe(truthOf(number));
});

test('a deleted class takes its labels along, which neither a scan nor its name brings back, but an undo does', async () => {
  const { project, ask, call, labels } = await ownerOf(api);
  const before = await labels();
  expect((await labelpick(['classes', project, '--delete', 'fox'])).stdout).toContain('Saved.');
  await call('add');
  expect(field(await ask('classes'), 'labels')).toEqual({ owl: 4 });
  await call('describeClass', { name: 'fox' });
  expect(field(await ask('classes'), 'labels')).toEqual({ fox: 0, owl: 4 });
  await expect(call('deleteClass', { name: 'elk' })).rejects.toThrow('The classes are fox');

  for (const _ of ['addition', 'deletion']) await call('undo');
  expect(await labels()).toEqual(before);
});

test.each(['boxes', 'masks'])('a deleted class leaves the other %s of an image as they are', async (task) => {
  const { project, ...inputs } = await writeScenes(newFolder(), task, { scenes: 3, labeled: 2 });
  await run(api.add({ project, task, ...inputs }));
  const ids = (await api.findImages({ project, names: ['0.png'] })).map(({ id }) => id);
  const objects = async () => (await api.annotations({ project, ids }))[0].label.objects;
  const before = await objects();
  expect((await run(api.deleteClass({ project, name: 'disc' }))).changed).toHaveLength(2);
  expect(await objects()).toEqual(before.filter((object) => object.class === 'square'));
  await run(api.undo({ project }));
  expect(await objects()).toEqual(before);
});

test('a delivery that was undone is restored in its old place, without its file', async () => {
  const { project, ask, call, send, receive, labels } = await ownerOf(api);
  const { sheet, train } = await send();
  const first = sheet(() => 'fox');
  await receive(first, { annotator: 'A' });
  await receive(
    sheet((number) => number === train[0] && 'owl'),
    { annotator: 'A' },
  );
  const state = async () => [await labels(), await ask('ledger')];
  const before = await state();

  expect((await labelpick(['ledger', project, '--undo', '1'])).stdout).toMatch(
    /Undone 1 .*ledger --restore 1/s,
  );
  rmSync(first);
  await call('restoreDelivery', { delivery: 1, dryRun: true });
  expect(Object.keys(await labels())).toHaveLength(9);
  await labelpick(['ledger', project, '--restore', '1']);
  expect(await state()).toEqual(before);

  await call('undoDelivery', { delivery: 1 });
  await receive(
    sheet(() => 'fox'),
    { annotator: 'A' },
  );
  await expect(call('restoreDelivery', { delivery: 1 })).rejects.toThrow('no delivery 1 to restore');
});

test('the masks of an undone delivery are still there to restore', async () => {
  const { project, pool, labels } = await writeScenes(newFolder(), 'masks', { scenes: 2, labeled: 2 });
  await run(api.add({ project, pool, task: 'masks' }));
  await run(api.receive({ project, file: labels }));
  const before = await api.annotations({ project, ids: [1, 2] });
  await run(api.undoDelivery({ project }));
  await run(api.restoreDelivery({ project, delivery: 1 }));
  expect(await api.annotations({ project, ids: [1, 2] })).toEqual(before);
  expect(before[0].label.objects).toHaveLength(2);
});

test('the page of results is right after an export, and says so once it is out of date', async () => {
  const { call, send, receive, text } = await ownerOf(api);
  const page = () => text('p.labelpick/reports/results.html');
  const { sheet } = await send();
  await receive(sheet(), { dryRun: true });
  expect(page()).toContain('Out for labeling</th><td>8');
  expect(page()).not.toContain('out of date');
  await receive(sheet());
  expect(page()).toContain('This page is out of date');
  await call('evaluate');
  expect(page()).toContain('Labeled by people</th><td>16');
  expect(page()).not.toContain('out of date');
});

test('a budget that may fall short is kept, and is filled again when the images are back', async () => {
  const { ask, call, idsOf } = await ownerOf(api);
  const request = { strategy: 'random', budget: 11 };
  await call('select', request);
  await call('decide', { ids: await idsOf(0, 1, 2), decision: 'exclude' });
  await expect(call('select', request)).rejects.toThrow('Lower the budget');
  expect(await call('select', { ...request, afresh: true, mayFallShort: true })).toMatchObject({
    budget: 9,
    asked: 11,
  });
  await call('undo');
  expect(await ask('draft')).toMatchObject({ budget: 11, stale: false });
});

test('a package says how many examples went, and which images could have no pre-label', async () => {
  const { project, at, ask, call } = await ownerOf(api);
  await call('add', { predictions: write(at('scores.csv'), 'path,fox,owl\n0.png,0.9,0.1\n1.png,0.2,0.8') });
  await call('select', { strategy: 'random', budget: 12 });
  const { stderr } = await labelpick([
    'export',
    project,
    '--format=folder',
    `--out=${at('order')}`,
    '--prelabels',
  ]);
  expect(stderr).toContain('in 10 images of this batch, which can have no pre-label');
  expect((await ask('status')).batches).toMatchObject([{ budget: 12, examples: 6 }]);
});

test('a merge settles a tie between the two classes, and its undo parts them again', async () => {
  const { ask, call, send, receive } = await ownerOf(api);
  const { sheet } = await send({ budget: 1 });
  await receive(
    sheet(() => 'owl'),
    { annotator: 'A' },
  );
  await receive(
    sheet(() => 'barn owl'),
    { annotator: 'B' },
  );
  await call('renameClass', { from: 'barn owl', to: 'owl' });
  expect((await ask('ledger')).conflicts).toEqual([]);
  await call('undo');
  expect((await ask('ledger')).conflicts).toMatchObject([{ kind: 'tie' }]);
});

test('answers that came while two classes were merged part with them', async () => {
  const { call, send, receive, labels, table } = await ownerOf(api);
  const { sheet } = await send();
  await call('renameClass', { from: 'fox', to: 'owl' });
  await receive(sheet());
  await table('labels.csv', ['0.png,Fox']);
  await call('undo');
  for (const [number, label] of Object.entries(await labels())) expect(label).toBe(truthOf(number));
});

test('a typo that was mapped once is known in later files, and a preview remembers nothing', async () => {
  const { ask, send, receive } = await ownerOf(api);
  const { sheet, train } = await send();
  const [first, second] = train.map((wanted) => sheet((number) => number === wanted && 'owll'));
  const map = [{ from: 'owll', to: 'owl' }];
  expect(await receive(first, { map, dryRun: true })).toMatchObject({ newClasses: [] });
  expect(await receive(first, { dryRun: true })).toMatchObject({
    understood: { held: [{ spelling: 'owll' }] },
  });
  await receive(first, { map });
  await receive(second);
  expect(await ask('classes')).toMatchObject([
    { name: 'fox' },
    { name: 'owl', labels: 6, aliases: ['owll'] },
  ]);
});

test('two new spellings that differ in case are one class', async () => {
  const { ask, send, receive, table } = await ownerOf(api);
  await table('labels.csv', ['0.png,Wolf', '1.png,wolf']);
  await receive((await send()).sheet((number) => (number % 2 ? 'Heron' : 'HERON')));
  expect(Object.values(field(await ask('classes'), 'labels'))).toEqual([4, 8, 4, 2]);
});

test('a class stays on offer, with its description and its digit, though it has no labels', async () => {
  const { ask, call, label, send } = await ownerOf(api);
  await send({ budget: 2 }, { classes: ['heron'] });
  await call('describeClass', { name: 'heron', description: 'Long legs & a <grey> back' });
  await label(0, 'badger');
  const { out } = await send({ budget: 2 });
  expect(readFileSync(join(out, 'classes.txt'), 'utf8')).toBe('badger\nfox\nheron\nowl\n');
  expect(readFileSync(join(out, 'instructions.html'), 'utf8')).toContain(
    'Long legs &#38; a &#60;grey&#62; back',
  );
  expect(field(await ask('classes'), 'digit')).toEqual({ fox: '1', owl: '2', heron: '3', badger: '4' });
});

test('a removed source leaves the labels of the others, stays away after a scan, and is back after an undo', async () => {
  const { call, label, labels, table } = await ownerOf(api);
  await label(0, 'heron');
  const { labelSources } = await table('labels.csv', ['0.png,wolf', '1.png,wolf']);
  const before = await labels();
  const outcome = await call('removeLabels', { source: labelSources.at(-1).id });
  expect(outcome.changed).toMatchObject([
    { path: '0.png', to: 'heron' },
    { path: '1.png', to: null },
  ]);
  expect((await call('add')).labeled).toBe(9);
  await call('undo');
  expect(await labels()).toEqual(before);
});

test('a label that is taken off stays off when its file is read again, and its image can be sent again', async () => {
  const { ask, call, idsOf, send, receive, table } = await ownerOf(api);
  await table('labels.csv', ['0.png,wolf']);
  const { sheet, train } = await send({ budget: 11 });
  const file = sheet();
  await receive(file);
  await call('clearLabels', { ids: await idsOf(0, train[0]) });
  await call('add');
  await receive(file);
  expect(await ask('status')).toMatchObject({ pool: 2, pending: 0 });
  await call('undo');
  expect(await ask('status')).toMatchObject({ pool: 0, labeled: 20 });
});

test('a history says who said what, and why one stands', async () => {
  const { at, ask, idsOf, label, send, receive, table } = await ownerOf(api);
  const { id: batch, sheet } = await send({ budget: 12 });
  const [id] = await idsOf(0);
  for (const [annotator, name] of Object.entries({ A: 'owl', B: 'Fox', C: 'fox' }))
    await receive(
      sheet(() => name),
      { annotator },
    );
  expect(await ask('history', { id })).toMatchObject({
    label: 'fox',
    why: '2 of 3 annotators chose it.',
    statements: [
      { author: 'A', batch, stands: false, remark: 'It was outvoted.' },
      { author: 'B', said: 'Fox', label: 'fox', stands: true },
      { author: 'C', stands: true, at: expect.stringMatching(/^\d{4}-/) },
    ],
  });
  await table('labels.csv', ['0.png,wolf']);
  await label(0, 'heron');
  const { why, statements } = await ask('history', { id });
  expect(why).toBe('Of your own labels, the latest stands.');
  expect(statements.slice(3)).toMatchObject([
    { authority: 'owner', origin: at('labels.csv'), stands: false },
    { authority: 'owner', origin: null, label: 'heron', stands: true },
  ]);
});

test('the command line previews, saves and undoes each kind of mending', async () => {
  const { project, labels, send, table } = await ownerOf(api);
  const cli = (command, ...flags) => labelpick([command, project, ...flags]);
  const printed = async (...args) => (await cli(...args)).stdout;
  const json = async (...args) => JSON.parse(await printed(...args, '--json'));
  await table('labels.csv', ['0.png,wolf']);
  const { sheet, train } = await send({ budget: 2 });

  const rename = ['classes', '--rename', 'wolf', '--to', 'fox'];
  const { token, changed } = await json(...rename, '--dry-run');
  expect(changed).toMatchObject([{ path: '0.png', from: 'wolf', to: 'fox' }]);
  expect(await cli(...rename, '--expect', 'another')).toMatchObject({ status: 1 });
  expect(await printed(...rename, '--expect', token)).toContain('1  fox (5 labels, also spelled wolf)');
  expect(await printed('undo')).toContain('0.png: fox → wolf');

  await cli(
    'receive',
    sheet(() => 'owll'),
    '--annotator',
    'A',
    '--map',
    'owll=owl',
  );
  expect(await printed('history', `${train[0]}.png`)).toMatch(
    /Annotator A said owl \(as "owll"\) for batch 1/,
  );
  await cli('label', `${train[0]}.png`, '--withdraw', 'A');
  await cli('label', `${train[1]}.png`, '--class', 'heron');
  await cli('label', '0.png', '--take-off');
  const [folder] = (await json('sources')).sources;
  expect((await json('sources', '--remove', String(folder.id))).changed).toHaveLength(8);
  expect(await labels()).toEqual({ [train[1]]: 'heron' });
});
