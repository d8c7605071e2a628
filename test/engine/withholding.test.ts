import { copyFileSync, existsSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { openProject } from '../../src/main/library';
import { needFfmpeg, numberedClip } from '../support/clips';
import { startEngine } from '../support/engine';
import { readCsv, write } from '../support/files';
import { isShared, numbersIn, writeNumbered, writePrivatePool } from '../support/private-pool';

const { api, run, cli, engine } = startEngine();
const EVEN = range(0, 24, 2);

async function setUp(neverSend) {
  const inputs = await writePrivatePool();
  const { folder, project, pool, labels, table, pathOf } = inputs;
  const call = (route, request) => run(api[route]({ project, ...request }));
  await call('add', { pool, labels, metadata: [table], features: 'builtin', neverSend });
  const idsOf = async (...numbers) =>
    (await api.findImages({ project, names: numbers.map((number) => join(folder, pathOf(number))) })).map(
      ({ id }) => id,
    );
  let orders = 0;
  return {
    ...inputs,
    call,
    idsOf,
    status: () => api.status({ project }),
    select: (request) => call('select', { strategy: 'random', ...request }),
    decide: async (decision, ...numbers) => call('decide', { decision, ids: await idsOf(...numbers) }),
    copy: (number, path) => copyFileSync(join(folder, pathOf(number)), join(folder, path)),
    async send(request) {
      const out = join(folder, `order ${++orders}`);
      const sent = await call('export', { format: 'folder', out, ...request });
      return { sent, out, ...(await numbersIn(out)) };
    },
  };
}

describe("a draft's conditions", () => {
  test('hold for its checks, its examples and what is kept, also when it is exported again', async () => {
    const { select, decide, send, call, rows, pathOf, saveTable, table } = await setUp();
    const where = ['Share=yes'];
    await decide('keep', 1, 2);
    await expect(select({ budget: 12, checks: 7, where })).rejects.toThrow(
      'has 6, besides 6 that do not meet Share=yes',
    );
    const draft = await select({ budget: 10, checks: 2, testSample: 2, where });
    expect([draft.stale, draft.decidedSince]).toEqual([false, false]);
    expect(draft.warnings).toEqual([expect.stringMatching(/leaves out 1 kept image .*: open\/1.png/)]);
    const first = await send();
    expect([first.images.length, first.examples.length, first.all.every(isShared)]).toEqual([10, 4, true]);
    expect(first.images).toContain(2);

    const revoked = [2, first.examples[0]];
    for (const number of revoked) rows.set(pathOf(number), 'no');
    saveTable();
    await expect(send({ batch: 1 })).rejects.toThrow('has changed since it was read');
    await call('add');
    const again = await send({ batch: 1 });
    expect(again.all).toEqual(first.all.filter((number) => !revoked.includes(number)));
    expect(again.sent).toMatchObject({ images: 9, examples: 3, withheld: { images: 1, unjudged: 0 } });
    await call('add', { removeMetadata: [table] });
    await expect(send({ batch: 1 })).rejects.toThrow('may hold only images with Share=yes');
  });

  test('hold for an audit, as the rules do', async () => {
    const { call, send } = await setUp(['Folder1=private']);
    expect(await call('draftAudit', { where: ['Share=yes'], budget: 11, checks: 2 })).toMatchObject({
      covers: 9,
    });
    const { all, images } = await send();
    expect([images.slice(0, 9), all.every(isShared)]).toEqual([EVEN.slice(0, 9), true]);
  });

  test('pass from the last batch to an audit, unless it is of the whole pool', async () => {
    const { call, select, send, project } = await setUp();
    await select({ budget: 2, where: ['Share=yes'] });
    await send();
    const whole = await call('draftAudit', { where: [], dryRun: true });
    const covered = async (flag) =>
      JSON.parse((await cli(['select', project, flag, '--json'])).stdout).audit.covers;
    expect(await covered('--whole-pool')).toBe(whole.covers);
    expect(await covered('--audit')).toBeLessThan(whole.covers);

    const { notes } = await call('draftAudit', {});
    expect(notes).toContain('Like the last batch, this audit is only of Share=yes.');
    const { all } = await send();
    expect([all.length > 0, all.every(isShared)]).toEqual([true, true]);
  });

  test('are of the picture, in every spelling, and as the table is now', async () => {
    const { select, send, call, copy, rows, pathOf, saveTable, status } = await setUp();
    copy(1, 'pool/open/copy of 1.png');
    copy(2, 'pool/private/copy of 2.png');
    rows.set('pool/open/copy of 1.png', 'yes').set(pathOf(3), 'No');
    saveTable([pathOf(4), 'no']);
    await call('add');
    const where = ['Share!=no', 'Folder1=open'];
    await expect(select({ budget: 9, where })).rejects.toThrow("Only 8 of the pool's 26 images meet");
    await select({ budget: 8, where });
    saveTable();
    expect((await status()).batches[0].stale).toBe(true);
    await expect(send()).rejects.toThrow('share.csv has changed');
    await expect(select({ budget: 8, where })).rejects.toThrow('has changed since it was read');
  });
});

describe('a rule', () => {
  test('is given, shown and lifted on the command line, and a slip changes nothing', async () => {
    const { project, status, folder } = await setUp();
    const add = (...flags) => cli(['add', project, ...flags]);
    expect((await add('--never-send=Folder1=private', '--never-send=Share=nop')).stderr).toContain(
      'The nearest are "no"',
    );
    expect((await add('--never-send=Share=no', '--dry-run')).stderr).toContain(
      'Share=no would keep 18 images home',
    );
    expect((await status()).neverSend).toEqual([]);
    expect((await cli(['add', join(folder, 'other'), '--never-send=Share=no'])).stderr).toContain(
      'There is no project',
    );

    await add('--never-send=Share=no');
    const { stdout } = await add('--never-send=share = NO', '--never-send=Folder1=private');
    expect(stdout).toMatch(/24 images to choose from.*\n +15 of them stay home/);
    expect(stdout.match(/^Rule.*/gm)).toEqual([
      'Rule      Never send share = NO: it keeps 18 images home',
      'Rule      Never send Folder1=private: it keeps 6 images home',
    ]);
    expect(await add('--may-send=Share=yes')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"Folder1=private"'),
    });
    await cli(['undo', project]);
    expect(JSON.parse((await add('--may-send=Share=no', '--json')).stdout)).toMatchObject({
      neverSend: [{ condition: 'Folder1=private', images: 6, unjudged: 0 }],
      withheld: { images: 6, unjudged: 0 },
    });
  });

  test('lets a selection fill its budget with what may go, and the owner label and export the rest', async () => {
    const { folder, call, select, decide, send, idsOf, pathOf } = await setUp(['Share=no']);
    await decide('keep', 1);
    await expect(select({ budget: 13 })).rejects.toThrow("Only 12 of the pool's 24 images may be sent");
    const prices = write(
      join(folder, 'prices.csv'),
      ['path,price', ...EVEN.map((number) => `${pathOf(number)},1`)].join('\n'),
    );
    const draft = await select({
      strategy: 'auto',
      money: '100',
      pricing: { kind: 'table', file: prices },
      checks: 2,
      testSample: 3,
    });
    expect(draft).toMatchObject({ budget: 14, withheld: { images: 12, unjudged: 0 } });
    const { all, images, sent } = await send();
    expect([images.slice(0, 12), all.every(isShared), sent.withheld.images]).toEqual([EVEN, true, 12]);

    expect(await call('labelingOrder')).toEqual(expect.arrayContaining(await idsOf(3, 5)));
    expect((await send({ format: 'dataset' })).all).toEqual(range(100, 112));
  });

  test('holds for an earlier batch and its sheet of rework, and says what has gone already', async () => {
    const { project, folder, call, select, decide, send } = await setUp();
    await select({ budget: 24 });
    const { out } = await send({ examples: 6 });
    const keys = readCsv(join(out, 'batch.csv')).map(({ key }) => key);
    for (const label of ['cat', 'dog']) {
      const file = write(
        `${out} ${label}.csv`,
        ['key,label', ...keys.map((key) => `${key},${label}`)].join('\n'),
      );
      await call('receive', { file, annotator: `friend of the ${label}` });
    }
    const asked = (await api.ledger({ project })).batches[0].rework.map(({ path, key }) => [
      Number(/\d+/.exec(path)),
      key,
    ]);

    expect((await cli(['add', project, '--never-send=Share=no'])).stderr).toContain(
      'Earlier packages have 18 images',
    );
    await decide('exclude', 0, 100);
    const again = await send({ batch: 1, format: 'cvat', jobs: 24 });
    expect([again.images, again.sent.jobs]).toEqual([EVEN.slice(1), 11]);
    expect(again.examples.filter((number) => !isShared(number) || number === 100)).toEqual([]);
    const { file } = await call('saveRework', { out: join(folder, 'rework.csv') });
    expect(asked).toHaveLength(24);
    expect(readCsv(file).map(({ key }) => key)).toEqual(
      asked.flatMap(([number, key]) => (number > 0 && isShared(number) ? key : [])).sort(),
    );
  });

  test('keeps home, and counts, whatever it cannot judge', async () => {
    const { folder, table, rows, pathOf, saveTable, call, copy, status, select, send } = await setUp([
      'Share=no',
    ]);
    const unjudged = async () => (await status()).withheld.unjudged;
    await writeNumbered(join(folder, 'pool/open/late.png'), 30);
    copy(1, 'pool/open/copy of 1.png');
    rows.set('pool/open/copy of 1.png', 'yes').set(pathOf(0), '').set(pathOf(2), '#N/A').set(pathOf(3), 'NO');
    rows.delete(pathOf(100));
    saveTable([pathOf(4), 'no']);
    const { neverSend, withheld, warnings } = await call('add');
    expect([neverSend[0].unjudged, withheld]).toEqual([5, { images: 17, unjudged: 4 }]);
    expect(warnings).toContainEqual(expect.stringContaining('Share=no cannot be judged for 5 images'));
    expect((await select({ budget: 9 })).warnings).toEqual([
      'The rules keep 17 images of the pool home, 4 of them since a rule cannot be judged.',
    ]);

    utimesSync(table, 1, 1);
    expect(await unjudged()).toBe(4);
    renameSync(table, `${table}.away`);
    expect(await unjudged()).toBe(26);
    await expect(send()).rejects.toThrow(
      /Select again.*cannot be judged for 38 images.*share.csv cannot be found/,
    );
    renameSync(`${table}.away`, table);
    const { all, images, sent } = await send();
    expect([images, all.includes(100), sent.withheld.unjudged]).toEqual([EVEN.slice(3), false, 4]);

    rows.set(pathOf(6), 'no');
    saveTable();
    await expect(send({ batch: 1 })).rejects.toThrow(/None of the 9 images.*has changed since it was read/);
    await call('add', { removeMetadata: [table] });
    await expect(select({ budget: 1 })).rejects.toThrow(/None of the pool.*No table has the column Share/);
    renameSync(table, join(folder, 'moved.csv'));
    await call('add', { metadata: [join(folder, 'moved.csv')] });
    expect((await send({ batch: 1 })).images).toEqual(EVEN.slice(4));
  });

  test('is not overruled by a later table', async () => {
    const { folder, call, pathOf } = await setUp(['Share=no']);
    const later = write(join(folder, 'later.csv'), `path,Share\n${pathOf(1)},yes\n${pathOf(2)},no`);
    expect((await call('add', { metadata: [later] })).withheld).toEqual({ images: 13, unjudged: 1 });
  });

  test('outlives its values, but not the kind of its column', async () => {
    const { folder, files, rows, saveTable, call } = await setUp(['Share=no']);
    for (const path of rows.keys()) rows.set(path, 'yes');
    saveTable();
    expect((await call('add')).withheld.images).toBe(0);

    const days = (first) =>
      write(
        join(folder, 'days.csv'),
        [
          'path,Day',
          ...[...files].map(([path, number]) => `${path},${number ? `2026-0${1 + (number % 2)}-10` : first}`),
        ].join('\n'),
      );
    expect(
      (await call('add', { metadata: [days('2026-01-10')], neverSend: ['Day=2026-02'] })).withheld,
    ).toEqual({ images: 12, unjudged: 0 });
    days('soon');
    expect((await call('add')).withheld).toEqual({ images: 24, unjudged: 24 });
  });

  test('judges a labeled copy outside the pool by its original', async () => {
    const { call, copy, select, send } = await setUp(['Share=no']);
    for (const number of [1, 2]) copy(number, `labeled/cat/copy of ${number}.png`);
    await call('add');
    await select({ budget: 1, where: ['Folder1=open'] });
    expect((await send({ examples: 20 })).examples).toEqual([2]);
  });

  test('on a folder follows its pictures, and stops everything if the folder is renamed', async () => {
    const { folder, pool, call, pathOf, select, send } = await setUp(['Folder1=private']);
    renameSync(join(folder, pathOf(19)), join(folder, 'labeled/cat/19.png'));
    renameSync(join(folder, pathOf(20)), join(pool, 'open/20.png'));
    await writeNumbered(join(pool, 'private/late.png'), 30);
    await writeNumbered(join(pool, 'top.png'), 31);
    await call('add');
    await select({ budget: 19 });
    expect((await send({ examples: 20 })).all).toEqual([...range(18), 31, ...range(100, 112)]);

    renameSync(join(pool, 'private'), join(pool, 'secret'));
    await writeNumbered(join(pool, 'secret/later.png'), 32);
    expect(await call('add')).toMatchObject({ pool: 7, withheld: { images: 7, unjudged: 1 } });
    expect(
      (await call('add', { maySend: ['Folder1=private'], neverSend: ['Folder1=secret'] })).withheld,
    ).toEqual({ images: 6, unjudged: 0 });
  });

  test('on a folder holds for the labels that a former pool has there', async () => {
    const { folder, call, idsOf, select, send } = await setUp();
    await call('label', { ids: await idsOf(2, 20), class: 'cat' });
    for (const [number, place] of ['open', 'private'].entries())
      await writeNumbered(join(folder, `next/${place}/a.png`), 40 + number);
    await call('add', { pool: join(folder, 'next'), neverSend: ['Folder1=private'] });
    await select({ budget: 1 });
    expect((await send({ examples: 20 })).all).toEqual([2, 40, ...range(100, 112)]);
  });

  test('is not lost with a scan that is stopped', async () => {
    const { project, pool, table } = await writePrivatePool();
    const controller = new AbortController();
    const request = { project, pool, metadata: [table], features: 'builtin', neverSend: ['Share=no'] };
    const started = api.add(request, { signal: controller.signal });
    await expect(
      finish(started, ({ stage }) => /Reading images/.test(stage) && controller.abort()),
    ).rejects.toThrow('aborted');
    expect((await run(api.add({ project, pool, features: 'builtin' }))).withheld).toEqual({
      images: 24,
      unjudged: 24,
    });
    expect((await run(api.add({ project, metadata: [table] }))).withheld).toEqual({
      images: 12,
      unjudged: 0,
    });
  });

  test("holds for a clip's frames, as an exclusion does, when others are taken from it", async ({ skip }) => {
    needFfmpeg(skip);
    const { folder, pool, call, saveTable, select, send } = await setUp(['Share=no']);
    for (const first of [200, 300, 400]) numberedClip(join(pool, `${first}.mp4`), 20, { first });
    saveTable(['200.mp4', 'no'], ['300.mp4', 'yes'], ['400.mp4#t=1.000', 'no'], ['400.mp4', 'yes']);
    await call('add');
    await call('decideByLists', { exclude: write(join(folder, 'list.txt'), '300.mp4') });
    const status = await call('add', { framesEvery: 0.5 });
    await select({ budget: status.pool - status.withheld.images });
    expect((await send()).images).toEqual([...EVEN, 400, 405, 415]);
  });
});

describe('an exclusion', () => {
  test('takes a labeled image out of the examples and the checks, and only what was shown goes', async () => {
    const { project, call, select, send, idsOf } = await setUp();
    const draft = await select({
      budget: 6,
      checks: 2,
      pricing: { kind: 'hourly', rate: '9', baseSeconds: 1, extraSeconds: 1 },
    });
    const before = await api.packageContents({ project, examples: 2 });
    const ids = [draft.picks[0].id, before.examples[0]];
    await call('decide', { ids, decision: 'exclude' });
    const after = await api.packageContents({ project, examples: 2 });
    const shown = after.images.concat(after.examples);
    expect([new Set(shown).size, after.images.slice(2), shown.filter((id) => ids.includes(id))]).toEqual([
      10,
      before.images.slice(2),
      [],
    ]);

    await expect(send({ shown: before.images })).rejects.toThrow('has changed since its images were shown');
    const { all } = await send({ shown, examples: 6 });
    expect(new Set(await idsOf(...all))).toEqual(new Set(shown));
  });

  test('that comes during an export stops it', async () => {
    const { project, folder, select, send, idsOf } = await setUp();
    await select({ budget: 24 });
    await send();
    const [out, [id]] = [join(folder, 'again'), await idsOf(5)];
    const exclude = engine
      .open(project)
      .db.prepare("INSERT OR IGNORE INTO decisions VALUES (NULL, ?, 'exclude')");
    const exporting = finish(
      api.export({ project, format: 'folder', out }),
      ({ stage }) => stage === 'Copying images' && exclude.run(id),
    );
    await expect(exporting).rejects.toThrow('changed during the export');
    expect(existsSync(out)).toBe(false);
  });

  test('is not overruled by keeping many', async () => {
    const { decide, status } = await setUp();
    await decide('exclude', 1);
    await decide('keep', 1, 2);
    expect(await status()).toMatchObject({ kept: 1, excluded: 1 });
  });

  test("on the command line offers a frame's clip, and --with-bursts takes it", async ({ skip }) => {
    needFfmpeg(skip);
    const { project, folder, pool, status } = await setUp();
    numberedClip(join(pool, 'night.mp4'), 30, { first: 200 });
    const list = write(join(folder, 'list.txt'), 'night.mp4#t=1.000');
    const select = (...flags) =>
      cli(['select', project, '--strategy=random', '--budget=1', `--exclude=${list}`, ...flags]);
    expect((await select()).stderr).toMatch(
      /2 more images of the same bursts can still be sent: night.*--with-bursts/,
    );
    expect((await status()).excluded).toBe(1);
    expect((await select('--with-bursts')).stderr).not.toContain('can still be sent');
    expect((await status()).excluded).toBe(3);
    expect((await cli(['add', project, '--never-send=Burst!='])).stderr).toContain('a rule cannot name one');
  });

  test('offers the rest of its burst, labeled frames too', async () => {
    const { project, folder, pathOf, call, decide, idsOf } = await setUp();
    const { db } = engine.open(project);
    const burst = await idsOf(1, 2, 3, 100);
    db.exec('DELETE FROM bursts');
    for (const id of burst)
      db.prepare('INSERT INTO bursts (item_id, first_id) VALUES (?, ?)').run(id, burst[0]);
    expect(new Set((await decide('exclude', 1, 7)).restOfBursts)).toEqual(new Set(burst.slice(1)));

    const script = await openProject(project);
    expect((await script.restOfBursts([pathOf(3)]).finally(script.close)).sort()).toEqual([
      'cat/100.png',
      'open/2.png',
    ]);

    const exclude = write(join(folder, 'list.txt'), pathOf(2));
    expect((await call('decideByLists', { exclude })).restOfBursts.sort()).toEqual([
      'cat/100.png',
      'open/3.jpg',
    ]);
    expect(await call('decideByLists', { exclude, withBursts: true })).toMatchObject({
      edit: 'Never send 2 images',
      restOfBursts: [],
    });
    expect((await api.marks({ project })).excludedSettled).toEqual([burst[3]]);
  });
});
