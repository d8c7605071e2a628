// What a file of answers may not do unasked.
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range } from 'd3-array';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { BOX_CLASSES, BOX_WRITERS } from '../support/box-files';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { ownerOf, truthOf } from '../support/owner';

const { api, run, cli } = startEngine();
const wrongly = (number) => truthOf(number + 1);
const spellingsIn = (held) => held.map(({ spelling, like, images }) => [spelling, like, images]);

describe('a second file', () => {
  test('that would change a label needs a name or --correct, by either command', async () => {
    const { project, send, receive, labels, ask } = await ownerOf(api);
    const { sheet, train } = await send();
    await receive(sheet((n) => n !== train[0] && truthOf(n)));
    expect(await receive(sheet())).toMatchObject({ labeled: 1, changed: [] });

    const [second, before] = [sheet(wrongly), await labels()];
    for (const command of [
      ['receive', project, second],
      ['add', project, '--labels', second],
    ]) {
      expect((await cli([...command, '--dry-run'])).status).toBe(0);
      const { status, stderr } = await cli(command);
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/change 8 labels.*--annotator NAME.*--correct/),
      ]);
      expect(await labels()).toEqual(before);
    }
    await cli(['add', project, '--labels', second, '--annotator', 'Ben']);
    expect((await ask('ledger')).conflicts).toHaveLength(8);
    await cli(['ledger', project, '--undo', '3']);
    await cli(['add', project, '--labels', second, '--correct']);
    expect((await labels())[train[0]]).toBe(wrongly(train[0]));
  });

  test('gives nobody a second vote, under another spelling or under no name', async () => {
    const { project, send, receive, ask, labels } = await ownerOf(api);
    const { sheet, train } = await send();
    const disputed = train.slice(0, 3);
    const bens = (n) => (disputed.includes(n) ? wrongly(n) : truthOf(n));
    const ties = async () => (await ask('ledger')).conflicts.length;
    const [ann, ben] = [sheet(), sheet(bens)];
    await receive(ann, { annotator: 'Ann' });
    expect(await receive(sheet((n) => n !== train[7] && truthOf(n)))).toMatchObject({ repeated: true });
    expect((await cli(['receive', project, ben, '--annotator', 'Ben'])).stdout).toContain(
      'Ben, who is new; earlier files were by Ann',
    );

    for (const [file, annotator] of [[ann], [ben], [ann, ' ANN']])
      expect(await receive(file, { annotator })).toMatchObject({ repeated: true });
    const part = sheet((n) => n !== train[7] && truthOf(n));
    await expect(receive(part)).rejects.toThrow(/end 3 ties.*Ann, Ben/);
    await expect(receive(part, { correct: true })).rejects.toThrow('whose correction');
    await expect(receive(part, { annotator: 'Annn' })).rejects.toThrow('looks like the annotator "Ann"');
    expect(await receive(part, { annotator: 'ann' })).toMatchObject({
      annotator: 'Ann',
      annotators: ['Ann', 'Ben'],
    });
    expect(await ties()).toBe(3);

    await receive(
      sheet((n) => n === disputed[0] && wrongly(n)),
      { annotator: 'ann' },
    );
    expect([await ties(), (await labels())[disputed[0]]]).toEqual([2, wrongly(disputed[0])]);
  });

  test('that is the first again, now with its name, ends no tie', async () => {
    const { send, receive } = await ownerOf(api);
    const { sheet } = await send();
    const first = sheet();
    await receive(first);
    await receive(sheet(wrongly), { annotator: 'Ben' });
    expect((await receive(first, { annotator: 'Ann' })).conflicts).toHaveLength(8);
  });

  test('answers its own batch, though another has had the same answers', async () => {
    const { call, send, receive, account } = await ownerOf(api);
    const first = await send({ budget: 12 });
    await call('cancelBatch', { batch: first.id });
    const second = await send({ budget: 12 });
    await receive(first.sheet(), { annotator: 'Ann' });
    await receive(second.sheet());
    expect(await account(second.id)).toMatchObject({ returned: 12, owed: 0 });
  });

  test('has its own failed checks in its receipt, and they add up in the ledger', async () => {
    const { project, send, receive, account } = await ownerOf(api);
    const { id, sheet, checks } = await send({ checks: 2 });
    await receive(sheet(), { annotator: 'Ann' });
    const bens = sheet((n) => (n === checks[0] ? wrongly(n) : truthOf(n)));
    expect((await cli(['receive', project, bens, '--annotator', 'Ben'])).stdout).toMatch(
      new RegExp(
        `1 of 2 answered checks right\\s+Failed: k\\w+ \\(.*${checks[0]}.png\\), ${wrongly(checks[0])} where you have ${truthOf(checks[0])}`,
      ),
    );
    expect(await account(id)).toMatchObject({
      checks: { sent: 2, answered: 4, right: 3 },
      rework: [{ reason: 'failed check' }],
    });
  });
});

describe('a doubtful spelling', () => {
  test('is held back until it is mapped or added, and again when that is undone', async () => {
    const { project, call, ask, send, receive, labels, label, account } = await ownerOf(api);
    const { id, sheet, train } = await send();
    const said = ['owll', 'OWLL', '?', 'unsure', 'foxes', 'heron'];
    const file = sheet((n) => said[train.indexOf(n)] ?? truthOf(n));
    const receipt = await receive(file);
    expect(receipt).toMatchObject({ labeled: 3, skipped: 0, missing: [], newClasses: ['heron'] });
    const held = spellingsIn(receipt.understood.held);
    expect(held).toEqual([
      ['?', null, 1],
      ['foxes', 'fox', 1],
      [expect.stringMatching(/^owll$/i), 'owl', 2],
      ['unsure', null, 1],
    ]);
    expect(Object.keys((await ask('status')).classes).sort()).toEqual(['fox', 'heron', 'owl']);
    expect((await ask('status')).warnings.join()).toContain('held back');
    expect(await account(id)).toMatchObject({ returned: 3, owed: 5, rework: [] });
    await expect(label(train[0], 'unsure')).rejects.toThrow('add it first');

    await cli(['receive', project, file, '--map', 'owll=owl', '--map', '?=skip']);
    await cli(['classes', project, '--map', 'unsure=skip']);
    await cli(['classes', project, '--add', 'foxes']);
    const now = await labels();
    expect(train.slice(0, 5).map((n) => now[n])).toEqual(['owl', 'owl', undefined, undefined, 'foxes']);
    expect((await ask('classes')).map(({ name }) => name)).toEqual(['fox', 'foxes', 'heron', 'owl']);
    expect((await account(id)).rework).toMatchObject([{ reason: 'skipped' }, { reason: 'skipped' }]);
    expect(await receive(sheet((n) => n === train[3] && '?'))).toMatchObject({
      skipped: 1,
      understood: { held: [] },
    });

    await call('undoDelivery');
    for (const _ of range(4)) await call('undo');
    expect(spellingsIn((await ask('ledger')).held)).toEqual(held);
    expect((await labels())[train[0]]).toBeUndefined();
    await call('undoDelivery');
    expect((await ask('ledger')).held).toEqual([]);
    await label(train[0], 'unsure');
    expect((await labels())[train[0]]).toBe('unsure');
  });

  test('in the owner’s table is the rarer of two new ones, and stays held when the table is read again', async () => {
    const { call, table, labels, ask } = await ownerOf(api);
    const names = ['cardbaord', 'cardboard', 'cardboard', 'speed 30', 'speed 50', 'NA'];
    const rows = names.map((name, number) => `${number}.png,${name}`);
    const { reviews } = await table('labels.csv', rows);
    expect(spellingsIn(reviews[0].understood.held)).toEqual([
      ['cardbaord', 'cardboard', 1],
      ['NA', null, 1],
    ]);
    await call('add');
    expect((await ask('ledger')).held).toHaveLength(2);
    await table('labels.csv', rows.with(5, '5.png,fox'), { map: [{ from: 'cardbaord', to: 'cardboard' }] });
    expect(await labels()).toMatchObject({ 0: 'cardboard', 3: 'speed 30', 4: 'speed 50', 5: 'fox' });
    expect((await ask('ledger')).held).toEqual([]);
  });

  test.each([
    ['tags', 'path,label\n0.png,day;owl\n1.png,day;owll\n2.png,owl', 'day; owl'],
    [
      'boxes',
      'path,label,xmin,ymin,xmax,ymax\n0.png,owl,0,0,4,4\n1.png,owl,0,0,4,4\n1.png,owll,4,4,8,8',
      'owl × 2',
    ],
  ])('among %s holds back the whole label', async (task, table, whole) => {
    const { call, wordsOf } = await emptyProject(task, 3);
    await call('add', { labels: write(join(newFolder(), 'labels.csv'), table) });
    expect(await wordsOf('1.png')).toBeNull();
    await call('renameClass', { from: 'owll', to: 'owl' });
    expect(await wordsOf('1.png')).toBe(whole);
  });
});

async function emptyProject(task, size) {
  const folder = newFolder();
  const [project, pool] = ['p.labelpick', 'pool'].map((name) => join(folder, name));
  for (const number of range(size)) write(join(pool, `${number}.png`), await numberedImage(number));
  const call = (route, input) => run(api[route]({ project, ...input }));
  await call('add', { pool, task, features: 'builtin' });
  async function wordsOf(name) {
    const [{ id }] = await api.findImages({ project, names: [name] });
    return (await api.history({ project, id })).label;
  }
  return { call, wordsOf };
}

describe('an image that nobody has reached is still owed', () => {
  const counts = ({ matched, skipped, missing }) => [matched, skipped, missing.length];
  const cvatOf = (names, marks) =>
    write(
      join(newFolder(), 'annotations.xml'),
      `<annotations>${names.map((name, place) => `<image name="${name}">${marks[place] ?? ''}</image>`).join('')}</annotations>`,
    );
  const tag = (name, source = 'manual') => `<tag label="${name}" source="${source}"/>`;

  test('in a sheet, zipped or not, in CVAT’s tags and in sorted folders', async () => {
    const { at, send, receive } = await ownerOf(api);
    const { out, rows } = await send({ budget: 12 });
    const sheetOf = (cells) =>
      ['key,label', ...rows.map(({ key }, place) => `${key},${cells[place] === 'x' ? 'owl' : ''}`)].join(
        '\n',
      );
    const preview = async (file) => counts(await receive(file, { dryRun: true }));
    expect(await preview(write(at('rest.csv'), sheetOf('......xx.xxx')))).toEqual([5, 1, 6]);
    expect(
      await preview(write(at('jobs.zip'), zipSync({ 'batch.csv': strToU8(sheetOf('xx....xx....')) }))),
    ).toEqual([4, 0, 8]);

    const names = rows.map(({ file }) => basename(file));
    const [owl, guess] = [tag('owl'), tag('fox', 'file')];
    expect(await preview(cvatOf(names, [owl, '', ...Array(9).fill(owl)]))).toEqual([10, 1, 1]);
    expect(await preview(cvatOf(names, [owl, guess, owl, guess, '', guess, guess, '', guess]))).toEqual([
      3, 0, 9,
    ]);

    for (const [place, name] of names.entries())
      cpSync(join(out, 'images', name), at('sorted', place < 4 ? 'owl' : 'unsorted', name));
    expect(await preview(at('sorted'))).toEqual([4, 0, 8]);

    await receive(write(at('first.csv'), sheetOf('xx..........')));
    expect(counts(await receive(write(at('more.csv'), sheetOf('..xxxxxxxxxx'))))).toEqual([10, 0, 0]);
  });

  test('in files of boxes, where only a statement makes it empty', async () => {
    const { call } = await emptyProject('boxes', 12);
    const out = join(newFolder(), 'order');
    await call('select', { strategy: 'random', budget: 12 });
    await call('export', { format: 'cvat', out, classes: BOX_CLASSES });
    const names = filesIn(join(out, 'images'));
    const preview = async (file) => counts(await call('receive', { file, dryRun: true }));

    const box = '<box label="fox" xtl="1" ytl="1" xbr="5" ybr="5"/>';
    expect(await preview(cvatOf(names, [box, '', ...Array(9).fill(box)]))).toEqual([10, 0, 2]);
    expect(await preview(cvatOf(names, [box, '', tag('nothing here'), tag('cannot tell'), box]))).toEqual([
      3, 1, 8,
    ]);

    const drawn = (cells) =>
      names.map((name, place) => ({
        name,
        width: 8,
        height: 8,
        boxes: cells[place] === 'x' ? [{ class: 'fox', x: 1, y: 1, width: 4, height: 4 }] : [],
      }));
    for (const format of ['coco', 'yolo', 'voc']) {
      expect(await preview(BOX_WRITERS[format](newFolder(), drawn('xx.xx.......'))), format).toEqual([
        4, 0, 8,
      ]);
      const file = BOX_WRITERS[format](newFolder(), drawn('xx.xxxxxxxx.'));
      const asIs = await call('receive', { file, dryRun: true });
      expect([counts(asIs), asIs.understood.warnings], format).toEqual([
        [10, 0, 2],
        [expect.stringMatching(/2 images with no box.*still owed.*--unmarked-empty/)],
      ]);
      const told = await call('receive', { file, dryRun: true, unmarkedEmpty: true });
      expect([counts(told), told.understood.readAs], format).toEqual([
        [12, 0, 0],
        expect.stringContaining('nothing in 2 images'),
      ]);
    }
    const plain = join(newFolder(), 'order');
    await call('export', { format: 'folder', out: plain, classes: BOX_CLASSES });
    const instructions = readFileSync(join(plain, 'instructions.html'), 'utf8');
    const [, emptyMark] = /further class "(.+?)"\. An image with no box counts as not done/.exec(
      instructions,
    );
    const asInstructed = drawn('xx..........');
    asInstructed[1].boxes[0].class = emptyMark;
    const marked = await call('receive', { file: BOX_WRITERS.voc(newFolder(), asInstructed), dryRun: true });
    expect([counts(marked), marked.understood.readAs]).toEqual([
      [2, 0, 10],
      expect.stringContaining('nothing in 1 image'),
    ]);

    const voc = (verified) =>
      write(join(newFolder(), names[0].replace('.png', '.xml')), `<annotation${verified}></annotation>`);
    await expect(preview(voc(''))).rejects.toThrow(/has no answers.*--unmarked-empty/);
    expect(await preview(voc(' verified="yes"'))).toEqual([1, 0, 11]);
    for (const format of ['label-studio', 'ground-truth'])
      expect(await preview(BOX_WRITERS[format](newFolder(), drawn('xx.xx.......'))), format).toEqual([
        12, 0, 0,
      ]);

    const folder = newFolder();
    BOX_WRITERS.yolo(folder, drawn('xx.xxxxxxxxx'));
    const settings = write(join(folder, 'data.yaml'), 'names: [fox, owl, nothing here, cannot tell]');
    write(join(folder, 'labels/train', names[0].replace('.png', '.txt')), '2 .5 .5 .2 .2');
    expect(await call('receive', { file: settings })).toMatchObject({
      matched: 11,
      understood: { readAs: expect.stringContaining('nothing in 1 image'), classes: [{ name: 'fox' }] },
    });
  });
});
