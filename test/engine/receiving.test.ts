import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { range } from 'd3-array';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { imagesIn, startEngine } from '../support/engine';
import { filesIn, FIXTURES, newFolder, readCsv, write } from '../support/files';
import { numberedImage, numberOf } from '../support/numbered-images';
import { deliver } from '../support/vendors';

const { api, run, cli } = startEngine();
const STUDIO = ['label-studio', 'export.json'];
const truthOf = (number) => (number % 2 ? 'owl' : 'fox');

/** Images 0 to 11 are the pool, and 12 to 19 are labeled. */
async function setUp() {
  const folder = newFolder();
  const [project, pool, labels] = ['p.labelpick', 'pool', 'labeled'].map((name) => join(folder, name));
  for (const number of range(20))
    write(
      number < 12 ? join(pool, `${number}.png`) : join(labels, truthOf(number), `${number}.png`),
      await numberedImage(number),
    );
  await run(api.add({ project, pool, labels }));
  return { folder, project, pool };
}

async function sent(request = {}) {
  const { folder, project } = await setUp();
  const { picks, budget } = await run(
    api.select({
      project,
      strategy: 'random',
      budget: 12,
      pricing: { kind: 'flat', price: '0.5' },
      ...request,
    }),
  );
  const out = join(folder, 'order');
  await run(api.export({ project, format: 'label-studio', out }));
  let files = 0;
  return {
    folder,
    project,
    out,
    picks: picks.slice(0, budget),
    results: (answer) =>
      deliver(out, STUDIO, async (file) => answer(await numberOf(file)), `${files++}.json`),
    receive: (file, dryRun, correct) => run(api.receive({ project, file, dryRun, correct })),
    account: async () => (await api.ledger({ project })).batches[0],
  };
}

test('a dry run says what accepting does, a repeat changes nothing, and undo takes it back', async () => {
  const { project, results, receive, account } = await sent();
  const answers = [['owl', 'owl', 'fox'], ['owl', 'fox'], [null], [null, 'Fox '], ['wolf']];
  const file = await results((number) => answers[number]);
  const before = await api.status({ project });

  const preview = await receive(file, true);
  expect(preview).toMatchObject({
    delivery: null,
    matched: 4,
    labeled: 3,
    skipped: 1,
    newClasses: ['wolf'],
    conflicts: [{ path: '1.png', kind: 'tie', label: null }],
  });
  expect(preview.missing).toHaveLength(7);
  expect(await api.status({ project })).toEqual(before);

  expect(await receive(file)).toEqual({ ...preview, delivery: 1 });
  const after = await api.status({ project });
  expect(after).toMatchObject({ pending: 9, classes: { owl: 5, fox: 5, wolf: 1 } });
  expect(await account()).toMatchObject({ sent: 12, returned: 4, owed: 8, cost: '6.00', spent: '2.00' });
  expect(await receive(file)).toMatchObject({ repeated: true, delivery: null, labeled: 0 });
  expect(await api.status({ project })).toEqual(after);

  await run(api.undoDelivery({ project }));
  expect(await api.status({ project })).toMatchObject({ pending: 12, classes: before.classes });
});

test('deliveries add up: a later answer replaces its annotator’s, and a tie loses no label', async () => {
  const { project, picks, results, receive } = await sent();
  const { id } = picks.find(({ path }) => path === '0.png');
  const labelAfter = async (answers) => {
    if (answers) await receive(await results((number) => number === 0 && answers), false, true);
    return new Map((await api.marks({ project })).labels).get(id);
  };
  expect(await labelAfter(['owl'])).toBe('owl');
  expect(await labelAfter(['fox'])).toBe('fox');
  expect(await labelAfter([null, 'owl'])).toBe('fox');
  expect((await api.ledger({ project })).conflicts).toMatchObject([{ id, kind: 'tie', label: 'fox' }]);
  await run(api.undoDelivery({ project, delivery: 2 }));
  expect(await labelAfter()).toBe('owl');

  await run(api.label({ project, ids: [id], class: 'fox' }));
  expect(await labelAfter(['owl', 'owl', 'owl'])).toBe('fox');
  expect((await api.ledger({ project })).conflicts).toMatchObject([{ id, kind: 'own label', label: 'fox' }]);
});

test('check images are paid for, hidden, scored, and never relabeled', async () => {
  const { folder, project, out, picks, results, receive, account } = await sent({
    budget: undefined,
    money: '6',
    checks: 4,
    testSample: 2,
  });
  expect(picks.map(({ role }) => role)).toEqual([
    ...Array(2).fill('test'),
    ...Array(4).fill('check'),
    ...Array(6).fill('train'),
  ]);
  const numbersIn = (part) =>
    Promise.all(filesIn(join(out, part)).map((name) => numberOf(join(out, part, name))));
  const [inOrder, examples] = [await numbersIn('images'), await numbersIn('examples')];
  const checks = inOrder.filter((number) => number >= 12);
  expect(checks.map(truthOf).sort()).toEqual(['fox', 'fox', 'owl', 'owl']);
  expect(inOrder.slice(6)).toContain(checks.at(-1));
  expect([...examples, ...checks].sort()).toEqual(range(12, 20));

  await receive(await results((number) => [number === checks[0] ? 'wolf' : truthOf(number)]));
  expect(await account()).toMatchObject({
    owed: 0,
    checks: { sent: 4, answered: 4, right: 3 },
    rework: [{ reason: 'failed check' }],
  });
  expect(await api.status({ project })).toMatchObject({
    labeled: 16,
    pending: 0,
    classes: expect.not.objectContaining({ wolf: 1 }),
  });
  expect((await api.ledger({ project })).conflicts).toEqual([]);

  const { file } = await run(api.saveRework({ project, out: join(folder, 'rework.csv') }));
  await receive(write(file, `key,label,annotator\n${readCsv(file)[0].key},${truthOf(checks[0])},1`));
  expect(await account()).toMatchObject({ checks: { right: 3 }, rework: [] });

  const dataset = (await run(api.export({ project, format: 'dataset', out: join(folder, 'dataset') })))
    .folder;
  const rows = readCsv(join(dataset, 'labels.csv'));
  expect(
    rows
      .filter(({ file }) => file.startsWith('test/'))
      .map(({ path }) => path)
      .sort(),
  ).toEqual(
    picks
      .slice(0, 2)
      .map(({ path }) => path)
      .sort(),
  );
  expect(readdirSync(join(dataset, 'train')).sort()).toEqual(['fox', 'owl']);
});

test('what is in doubt is reported, and the rest is taken', async () => {
  const { folder, out, receive } = await sent();
  const [first, second, third] = filesIn(join(out, 'images'));
  const rows = [
    `upload/3/1a2b3c4d-${first.toUpperCase()},,owl`,
    `${second},${third.slice(5, 18)},owl`,
    '0001-kffffffffffff.png,,owl',
    'nothing.png,,owl',
  ];
  const receipt = await receive(write(join(folder, 'sheet.csv'), ['file,key,label', ...rows].join('\n')));
  expect(receipt.matched).toBe(1);
  expect(receipt.unknown.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('different images'),
    expect.stringContaining('not of any batch'),
    expect.stringContaining('No readable image'),
  ]);
});

test('images sorted into class folders are answers too, zipped or not', async () => {
  const { folder, out, receive } = await sent();
  const [first, second, third] = filesIn(join(out, 'images'));
  const paths = [
    `owl/label_${first}`,
    `owl/${second}`,
    `fox/${second}`,
    `no_label/${third}`,
    `__MACOSX/fox/._${first}`,
  ];
  for (const path of paths) write(join(folder, 'sorted', path), 'x');
  const expected = { matched: 2, labeled: 1, skipped: 1, conflicts: [{ kind: 'tie' }] };
  expect(await receive(join(folder, 'sorted'), true)).toMatchObject(expected);
  expect(
    await receive(
      write(
        join(folder, 'sorted.zip'),
        zipSync(Object.fromEntries(paths.map((path) => [path, strToU8('x')]))),
      ),
    ),
  ).toMatchObject(expected);
});

test.each([
  ['cut.json', '[{"data":{"image":"a', 'is not whole JSON'],
  ['other.json', '{"images":[]}', 'is JSON, but not labels'],
  ['empty.json', '[]', 'has no answers'],
  ['cut.xml', '<annotations><image name="a.png">', 'is not whole XML'],
  [
    'cut.zip',
    zipSync({ 'annotations.xml': strToU8('<annotations/>') }).subarray(0, 60),
    'is damaged or incomplete',
  ],
  ['strange.csv', 'path,label\nz.png,owl', 'No entry of'],
])('%s is refused with its cause, and nothing changes', async (name, content, message) => {
  const { folder, project } = await setUp();
  await expect(run(api.receive({ project, file: write(join(folder, name), content) }))).rejects.toThrow(
    message,
  );
  expect((await api.ledger({ project })).deliveries).toEqual([]);
});

test('a project’s own database is not read as labels', async () => {
  const { project } = await setUp();
  await expect(run(api.receive({ project, file: join(project, 'project.db') }))).rejects.toThrow(
    'is part of a project',
  );
});

test('a sheet that names the originals is matched by name, but never by a guess', async () => {
  const project = join(newFolder(), 'p');
  await run(api.add({ project, pool: join(FIXTURES, 'images'), features: 'builtin' }));
  expect(
    await run(api.receive({ project, file: join(FIXTURES, 'labels/returned-excel-semicolon-1252.csv') })),
  ).toMatchObject({ labeled: 3, newClasses: ['château', 'house', 'shed, wooden'] });
  const rows = [
    '001.jpg,a',
    'names/x%20y.jpg,b',
    'names/x y.jpg,c',
    '/data/local-files/?d=images/names/a%231.jpg,d',
    'https://host/v1/names/cat%2Bdog%20100%25.jpg?v=2,e',
  ];
  const { unknown } = await run(
    api.receive({ project, file: write(join(newFolder(), 'a.csv'), ['image,label', ...rows].join('\n')) }),
  );
  expect(unknown).toEqual([{ path: '001.jpg', reason: expect.stringContaining('could be any of') }]);
  const [labels, images] = [new Map((await api.marks({ project })).labels), await imagesIn(api, project)];
  expect(Object.fromEntries(images.map(({ id, path }) => [basename(path), labels.get(id)]))).toMatchObject({
    'x%20y.jpg': 'b',
    'x y.jpg': 'c',
    'a#1.jpg': 'd',
    'cat+dog 100%.jpg': 'e',
  });
});

describe('--labels', () => {
  const choices = (...names) =>
    names.map((name, id) => ({
      completed_by: { id },
      result: [{ value: { taxonomy: [['animal', name]] } }],
    }));
  test.each([
    [
      'studio.json',
      JSON.stringify([
        { data: { image: '/data/upload/2/0a1b2c3d-1.png' }, completions: choices('cat', 'cat', 'dog') },
        { data: { image: '2.png' }, annotations: choices('dog') },
      ]),
    ],
    [
      'annotations.xml',
      '<annotations><image name="1.png"><tag label="cat"/></image><image name="2.png"><tag label="dog"/></image><image name="3.png"/></annotations>',
    ],
    [
      'output.manifest',
      [1, 2]
        .map((n) =>
          JSON.stringify({
            'source-ref': `s3://b/x/${n}.png`,
            'old-metadata': { 'class-name': 'x', 'creation-date': '2025' },
            'new-metadata': { 'class-name': n > 1 ? 'dog' : 'cat', 'creation-date': '2026' },
          }),
        )
        .join('\r\n'),
    ],
    ['fiftyone.json', '{"classes":["dog","cat"],"labels":{"1":1,"2":{"label":0,"confidence":0.9},"3":null}}'],
  ])('takes %s', async (name, content) => {
    const { folder, project } = await setUp();
    const status = await run(api.add({ project, labels: write(join(folder, name), content) }));
    expect(status).toMatchObject({
      classes: { cat: 1, dog: 1 },
      warnings: [expect.stringContaining('one labeled image')],
    });
  });

  test('takes a FiftyOne dataset with images of its own', async () => {
    const { folder, project } = await setUp();
    for (const [name, number] of [
      ['a.v2', 25],
      ['sub/b', 26],
    ])
      write(join(folder, `set/data/${name}.png`), await numberedImage(number));
    write(join(folder, 'set/labels.json'), '{"labels":{"a.v2":"cat","sub/b":["dog"]}}');
    await run(api.add({ project, labels: join(folder, 'set') }));
    expect(await run(api.add({ project }))).toMatchObject({ labeled: 10, classes: { cat: 1, dog: 1 } });
  });
});

test('the command line goes round', async () => {
  const { folder, project } = await setUp();
  const json = async (command, ...flags) =>
    JSON.parse((await cli([command, project, ...flags, '--json'])).stdout);
  const out = join(folder, 'order');
  const selected = await cli(['select', project, '--budget', '6', '--checks', '2', '--strategy', 'random']);
  expect(selected.stdout).toContain('Batch 1: 4 of 12 images and 2 check images, by random.');
  const { report } = await json(
    'export',
    '--format',
    'cvat',
    '--out',
    out,
    '--classes',
    join(FIXTURES, 'labels/classes-excel-utf8.csv'),
  );
  expect(JSON.parse(readFileSync(join(out, 'labels.json'), 'utf8')).map(({ name }) => name)).toEqual([
    'château',
    'fox',
    'house',
    'owl',
    'shed, wooden',
  ]);
  expect(readFileSync(report, 'utf8')).toContain(
    '--budget 6 --strategy random --block-size 2000 --seed 0 --checks 2',
  );

  const file = await deliver(out, ['cvat', 'cvat.zip'], async (image) => [truthOf(await numberOf(image))]);
  cpSync(file, `${file}.bin`);
  expect((await cli(['receive', project, `${file}.bin`, '--dry-run'])).stdout).toMatch(
    /Matched +6 images, of which 4 newly.*dry run/s,
  );
  expect(await json('receive', file)).toMatchObject({ delivery: 1, labeled: 4 });
  expect((await cli(['ledger', project])).stdout).toMatch(
    /6 sent, 6 returned, 0 owed\s+2 of 2 answered checks right/,
  );
  expect((await json('ledger', '--undo', '1')).batches).toMatchObject([{ owed: 6 }]);
});
