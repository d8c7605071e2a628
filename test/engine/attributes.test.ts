import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { max, range, rollup, sort } from 'd3-array';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  countParts,
  describeValue,
  facetOf,
  readCondition,
  unpackAttribute,
  valueFor,
} from '../../src/main/api/contract';
import { numericAttribute, textAttribute } from '../../src/main/sources/attributes/columns';
import { startEngine } from '../support/engine';
import { FIXTURES, newFolder, readCsv, write } from '../support/files';
import { PER_CAMERA, trapOf, writeSeason } from '../support/season';
import { workbook } from '../support/vendors';

const { api, run, cli } = startEngine();

async function season() {
  const inputs = await writeSeason(newFolder(), { withClip: false });
  const { folder, project, disks, labels, table } = inputs;
  const add = (more) => run(api.add({ project, ...more }));
  const status = await add({ addPool: disks, labels, metadata: [table] });
  async function select(request) {
    const draft = await run(api.select({ project, ...request }));
    const picks = draft.picks.slice(0, draft.budget);
    const traps = (role) => picks.filter((pick) => pick.role === role).map(({ name }) => trapOf(name));
    return { ...draft, picks, train: traps('train'), test: traps('test') };
  }
  async function valuesOf(name) {
    const [{ id }] = await api.findImages({ project, names: [name] });
    const attributes = await Promise.all((await api.attributes({ project })).map(unpackAttribute));
    return Object.fromEntries(
      attributes.map((attribute) => [attribute.name, describeValue(attribute, valueFor(attribute, id))]),
    );
  }
  let orders = 0;
  async function send() {
    const out = join(folder, `order ${++orders}`);
    await run(api.export({ project, format: 'folder', out }));
    const sheet = ['key,label', ...readCsv(join(out, 'batch.csv')).map(({ key }) => `${key},bag`)].join('\n');
    return () => run(api.receive({ project, file: write(`${out}.csv`, sheet) }));
  }
  return { ...inputs, status, add, select, valuesOf, send };
}

describe('a condition', () => {
  const at = (text) => Date.parse(`${text}Z`);
  const attributes = [
    textAttribute('Site', 5, ['north', 'North, upper', 'south', 'a/cam 1'].entries()),
    numericAttribute('Score', 'number', 5, [0.1, 0.2, 0.35, 1200].entries()),
    numericAttribute(
      'Taken',
      'time',
      5,
      ['2026-02-28T23:59', '2026-03-01T00:00', '2026-03-01T18:30', '2026-04-01T00:00'].map(at).entries(),
    ),
    numericAttribute('p<0.5', 'number', 5, [[1, 1]]),
  ];
  const passing = (text) => range(6).filter(readCondition(text, attributes).passes);

  test.each([
    ['Site=north', [0]],
    [' site == NORTH ', [0]],
    ['Site=north, south', [0, 2]],
    ['Site=North, upper', [1]],
    ['Site="North, upper",south', [1, 2]],
    ['Site!=north,south', [1, 3, 4, 5]],
    ['Site=', [4, 5]],
    ['Site!=', [0, 1, 2, 3]],
    ['Site=cam 1', [3]],
    ['Score<0.2', [0]],
    ['Score<=0,2', [0, 1]],
    ['Score=0.10,0.35', [0, 2]],
    ['Taken>=2026-03-01', [1, 2, 3]],
    ['Taken<=2026-03-01', [0, 1, 2]],
    ['Taken>2026-03-01', [3]],
    ['Taken=2026-03', [1, 2]],
    ['Taken>=2026-03-01 6:30 PM', [2, 3]],
    ['p<0.5=1', [1]],
  ])('%s passes %j', (text, ids) => expect(passing(text)).toEqual(ids));

  test.each([
    ['Sight=north', 'no column "Sight". The nearest are "Site"'],
    ['Site=nort', 'The nearest are "north"'],
    ['Site!=souht', 'The nearest are "south"'],
    ['Site>north', 'takes only = and !='],
    ['Score=0.3', 'The nearest are'],
    ['Score>1,200', 'is none'],
    ['Score<', 'is none'],
    ['Taken>2026-02-31', 'Write it like 2026-03-01'],
    ['north', 'such as Site=north'],
  ])('%s is refused', (text, problem) => expect(readCondition(text, attributes).problem).toContain(problem));

  test("of a facet's part passes just that part's items", () => {
    const times = fc
      .integer({ min: 0, max: 9 })
      .chain((power) => fc.array(fc.nat(10 ** power).map((seconds) => 1.7e12 + 1000 * seconds)));
    const columns = fc.oneof(
      fc
        .array(fc.string({ minLength: 1 }).filter((text) => text === text.trim()))
        .map((texts) => textAttribute('A', 40, texts.entries())),
      fc
        .array(fc.integer({ min: -1e5, max: 1e5 }), { maxLength: 39, size: 'max' })
        .map((all) => numericAttribute('A', 'number', 40, all.map((value) => value / 70).entries())),
      times.map((all) => numericAttribute('A', 'time', 40, all.entries())),
    );
    fc.assert(
      fc.property(columns, (attribute) => {
        const facet = facetOf(attribute, 30);
        expect(countParts(facet, range(40)).reduce((a, b) => a + b)).toBe(40);
        facet.parts.forEach(({ where }, part) => {
          const tests = where.map((text) => readCondition(text, [attribute]).passes);
          expect(range(40).filter((id) => tests.every((passes) => passes(id)))).toEqual(
            range(40).filter((id) => facet.partOf(id) === part),
          );
        });
      }),
      { numRuns: 200 },
    );
  });
});

describe('in a season', () => {
  let own;
  beforeAll(async () => void (own = await season()));

  test('an image has its EXIF, its folders and its row, and what did not match is reported', async () => {
    expect(await own.valuesOf('disk b/cam 2/IMG_3.JPG')).toEqual({
      Site: 'Nördlich',
      Trap: 'Trap-b2',
      Score: '0.34',
      Source: 'disk b',
      Folder1: 'cam 2',
      Taken: '2026-03-04 05:30:00',
      Camera: 'Reconyx HF2',
      Latitude: '-6.5',
      Longitude: '9',
    });
    expect(own.status.metadata).toMatchObject([
      { joinedBy: ['RelativePath', 'File'], images: 84, unused: [{ path: 'disk c/IMG_0.JPG' }] },
    ]);
    expect(own.status.warnings).toContainEqual(expect.stringContaining('1 row of'));
  });

  test.each(['auto', 'facility', 'random', 'margin'])(
    '%s keeps to conditions and to caps that cross',
    async (strategy) => {
      const where = ['site=nördlich', 'Taken>=2026-03-03', 'Score<0.9'];
      const caps = [
        { column: 'Trap', most: 3 },
        { column: 'Source', most: 6 },
      ];
      const { picks, train } = await own.select({ strategy, budget: 12, where, caps });
      for (const { name } of picks) expect(name).toMatch(/(a.cam [123]|b.cam [12]).IMG_[2-9]\.JPG$/);
      expect(max(rollup(train, ({ length }) => length, String).values())).toBe(3);
      expect(train.filter((trap) => trap.startsWith('Trap-a'))).toHaveLength(6);
      await expect(own.select({ strategy, budget: 13, where, caps })).rejects.toThrow(
        'Only 12 images can be picked',
      );
    },
  );

  test('a slip on the command line names its cure', async () => {
    const failure = async (...flags) =>
      (await cli(['select', own.project, '--no-scan', '--budget=5', ...flags])).stderr;
    expect(await failure('--where=Site=sout')).toContain('"south"');
    expect(await failure('--cap=Trpa=5')).toContain('"Trap"');
    expect(await failure('--where=Site=south', '--where=Trap=Trap-a1')).toContain('None of the pool');
    expect(await failure('--hold-out-by=Trap')).toContain('--test-sample');
    expect(await failure('--hold-out-by=Camera', '--test-sample=2')).toContain('in 1 group by Camera');
  });
});

test('a table is joined again when it changes, a later one adds to it, and each can be taken away', async () => {
  const { folder, project, table, add, select, valuesOf } = await season();
  const image = 'disk a/cam 4/IMG_0.JPG';
  await select({ budget: 2, where: ['Site=south'] });
  const bytes = readFileSync(table);
  await expect(run(api.saveRanking({ project, out: table }))).rejects.toThrow("this project's metadata");
  expect(readFileSync(table)).toEqual(bytes);
  const rows = [
    ['Nr', 'Foto', 'site'],
    ['1', 'cam 4/img_0.jpg', 'east'],
    ['2', 'IMG_1.JPG', 'west'],
    ['3', 'cam 4/IMG_0.JPG', 'north'],
  ];
  const later = write(join(folder, 'later.xlsx'), workbook(rows));
  const { metadata, batches } = await add({ metadata: [later] });
  expect(metadata[1].unused.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('could be any of'),
    expect.stringContaining('An earlier row'),
  ]);
  expect(batches[0].stale).toBe(true);
  expect(await valuesOf(image)).toMatchObject({ site: 'east', Trap: 'Trap-a4' });
  await expect(run(api.saveRanking({ project, out: join(folder, 'ranking.csv') }))).rejects.toThrow(
    'since this batch was selected',
  );

  write(later, workbook([rows[0], rows[3]]));
  await add({});
  expect(await valuesOf(image)).toMatchObject({ site: 'north' });
  rmSync(table);
  expect((await add({ removeMetadata: [later] })).batches[0].stale).toBe(false);
  await expect(
    add({
      metadata: [
        write(
          later,
          workbook([
            ['file', 'x'],
            ['other.jpg', '1'],
          ]),
        ),
      ],
    }),
  ).rejects.toThrow('No row of');
  await expect(add({ metadata: [write(join(folder, 'list.csv'), 'a.jpg\nb.jpg')] })).rejects.toThrow(
    'no header row',
  );
});

test('held-out groups give the test sample, stay out of every batch, and are counted by the interval', async () => {
  const { folder, project, disks, table, add, select, send } = await season();
  const first = await select({ budget: 24, testSample: 14, holdOutBy: 'trap' });
  const held = new Set(first.test);
  expect([held.size, first.train.filter((trap) => held.has(trap))]).toEqual([2, []]);
  await send();
  await run(api.cancelBatch({ project, batch: first.id }));
  expect((await api.status({ project })).heldOut).toEqual([]);

  expect((await select({ budget: 24, testSample: 14, holdOutBy: 'Trap' })).test).toEqual(first.test);
  await (
    await send()
  )();
  expect((await api.status({ project })).heldOut).toEqual([
    { attribute: 'Trap', groups: sort(held), images: 2 * PER_CAMERA - 14 },
  ]);
  const evaluation = await run(api.evaluate({ project }));
  expect(evaluation).toMatchObject({ scored: 14, groups: 2, labels: 50 });
  expect(evaluation.high - evaluation.low).toBeGreaterThan(0.7);
  const { breakdown } = JSON.parse((await cli(['evaluate', project, '--by=trap', '--json'])).stdout);
  expect(Object.fromEntries(breakdown.map(({ value, images }) => [value, images]))).toEqual(
    Object.fromEntries(rollup(first.test, ({ length }) => length, String)),
  );

  // A late image of a held-out camera, which the table names only for a while.
  const [trap] = held;
  const late = join(disks[0], 'late.png');
  copyFileSync(join(FIXTURES, 'images/reference.png'), late);
  const more = write(join(folder, 'more.csv'), `file,Trap\nlate.png,${trap}`);
  await add({ addPool: [disks[0]], metadata: [more] });
  await add({ removeMetadata: [more, table] });
  expect((await select({ strategy: 'random', budget: 50 })).train.filter((own) => held.has(own))).toEqual([]);
  await expect(select({ strategy: 'random', budget: 51 })).rejects.toThrow('Only 50 images');
  expect((await run(api.draftAudit({ project, dryRun: true }))).covers).toBe(50);

  const ids = (await api.findImages({ project, names: [late] })).map(({ id }) => id);
  await expect(run(api.decide({ project, ids, decision: 'keep' }))).rejects.toThrow('held out for testing');
  await run(api.label({ project, ids, class: 'coat' }));
  expect(await run(api.evaluate({ project }))).toMatchObject({ scored: 14, labels: 50 });
});
