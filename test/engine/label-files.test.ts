// Labels in the layouts, formats and encodings that people bring.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { range } from 'd3-array';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { classFoldersOf } from '../../src/main/formats/answers/class-folders';
import { readAnswers } from '../../src/main/formats/answers/read-answers';
import { labelsIn, startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { LAYOUTS, TABLES, zipWithoutFlag } from '../support/label-files';
import { numberedImage } from '../support/numbered-images';
import { ownerOf, truthOf } from '../support/owner';

const { api, run, cli } = startEngine();
const read = async (content, hints) =>
  (await readAnswers(write(join(newFolder(), 'labels.csv'), content), hints)).answers.map(
    ({ label }) => label?.tags.join() ?? '',
  );

/** As Excel's plain CSV saves them in each country. */
const LANGUAGES = {
  'windows-1252': ['Grünfink', 'mésange bleue', 'Eichelhäher'],
  'windows-1250': ['sýkora koňadra', 'čáp bílý', 'žluna zelená'],
  'windows-1251': ['собака', 'кошка', 'серая ворона'],
  'windows-1253': ['σκύλος', 'γάτα', 'αλεπού'],
  'windows-1254': ['köpek', 'tavşan', 'kırlangıç'],
  shift_jis: ['いぬ', '猫', 'キツネ'],
  gbk: ['家犬', '野猫', '红色狐狸'],
  big5: ['臺灣獼猴', '石虎', '黑熊'],
};

/** The detector takes these Turkish names for Romanian, so it has to be told. */
const MISTAKEN = 'windows-1254';

test.each([MISTAKEN, 'macintosh'])(
  '%s is warned of if it is guessed wrongly, even to a project that has its classes, and can be chosen',
  async (encoding) => {
    const classes = LANGUAGES[encoding] ?? LANGUAGES['windows-1252'];
    const bytes = iconv.encode(
      ['path,label', ...classes.map((name) => `a.png,${name}`)].join('\n'),
      encoding,
    );
    const { warnings } = await readAnswers(write(join(newFolder(), 'labels.csv'), bytes), { classes });
    expect(warnings).toEqual([{ text: expect.stringContaining('was guessed'), remedy: 'chooseEncoding' }]);
    expect(await read(bytes, { encoding })).toEqual(classes);
  },
);

test('one labeled set reads the same in any layout, format and encoding', async () => {
  const pool = join(newFolder(), 'pool');
  const paths = range(9).map((number) => `camera ${number % 2}/leaf (${number}).png`);
  const pictures = await Promise.all(range(10).map((number) => numberedImage(number)));
  for (const [number, path] of [...paths, 'spare.png'].entries()) write(join(pool, path), pictures[number]);

  function saveAs({ language, isLegacy, unicode, style, kind, container }, set) {
    const folder = newFolder();
    if (kind in TABLES) {
      const text = TABLES[kind](set, style);
      const bytes = isLegacy
        ? iconv.encode(text, language)
        : iconv.encode(text, unicode[0], { addBOM: unicode[1] });
      return write(
        join(folder, 'labels'),
        container === 'zip' ? zipWithoutFlag({ 'results/all.csv': bytes }, 'utf8') : bytes,
      );
    }
    const [placeOf, documents] = LAYOUTS[kind];
    const images = set.map(([path, name], place) => [
      placeOf(posix.basename(path), name, place),
      pictures[place],
    ]);
    const files = { ...Object.fromEntries(images), ...documents?.(set) };
    if (container === 'zip') return write(join(folder, 'labels'), zipWithoutFlag(files, 'utf8'));
    for (const [path, content] of Object.entries(files)) write(join(folder, path), content);
    return folder;
  }

  const saving = fc.record({
    language: fc.constantFrom(...Object.keys(LANGUAGES)),
    isLegacy: fc.boolean(),
    unicode: fc.constantFrom(['utf8', false], ['utf8', true], ['utf16le', true]),
    style: fc.record({ delimiter: fc.constantFrom(',', ';', '\t'), newline: fc.constantFrom('\n', '\r\n') }),
    kind: fc.constantFrom(...Object.keys(TABLES), ...Object.keys(LAYOUTS)),
    container: fc.constantFrom('none', 'zip'),
    route: fc.constantFrom('add', 'receive'),
  });
  const [own, vendors] = [join(newFolder(), 'own'), join(newFolder(), 'vendors')];
  for (const project of [own, vendors]) await run(api.add({ project, pool }));
  // A vendor's answers are among the classes that were offered.
  for (const name of Object.values(LANGUAGES).flat())
    await run(api.describeClass({ project: vendors, name }));
  const isRight = fc.asyncProperty(saving, async (way) => {
    const set = paths.map((path, place) => [path, LANGUAGES[way.language][Math.floor(place / 3)]]);
    const [location, project] = [saveAs(way, set), way.route === 'add' ? own : vendors];
    const encoding =
      way.isLegacy && way.kind in TABLES && way.language === MISTAKEN ? way.language : undefined;
    const added = await run(
      way.route === 'add'
        ? api.add({ project, labels: location, encoding })
        : api.receive({ project, file: location, encoding }),
    );
    const byName = (pairs) => Object.fromEntries(pairs.map(([path, name]) => [posix.basename(path), name]));
    const labels = await labelsIn(api, project);
    await run(
      way.route === 'add'
        ? api.removeLabels({ project, source: added.labelSources.at(-1).id })
        : api.undoDelivery({ project }),
    );
    rmSync(location, { recursive: true });
    expect(byName(Object.entries(labels))).toEqual(byName(set));
  });
  await fc.assert(isRight, { numRuns: Number(process.env.SAVINGS ?? 120) });
});

test.each([
  ['train/cat/a train/dog/b test/c', 'cat dog -'],
  ['cat/a dog/b test/c', 'cat dog -'],
  ['cat/a dog/b _unlabeled/c no_label/d Unsorted/e f', 'cat dog - - - -'],
  ['bus/a train/b', 'bus train'],
  ['valid/a invalid/b', 'valid invalid'],
  ['train/a test/b', '- -'],
  ['cat/a cat/day/b', 'cat cat'],
  ['cat/train/a cat/test/b dog/train/c', 'cat cat dog'],
  ['pets/cat/a pets/dog/b cover', 'cat dog -'],
  ['train/cat/images/a train/dog/images/b val/images/c', 'cat dog -'],
  ['train/cat/a train/dog/b extra/cat/c notes/d', 'cat dog cat -'],
  ['job-1/images/cat/a job-2/images/dog/b job-2/images/c', 'cat dog -'],
])('the classes of %s are %s', (paths, classes) => {
  expect(classFoldersOf(paths.split(' ')).classes.map((name) => name ?? '-')).toEqual(classes.split(' '));
});

test('folders that could be read in two ways go by the project’s classes, or are warned of', () => {
  const paths = ['Ann/fox/a', 'Ann/owl/b', 'Ben/fox/c', 'Ben/owl/d'];
  expect(classFoldersOf(paths, ['fox', 'owl'])).toMatchObject({
    classes: ['fox', 'owl', 'fox', 'owl'],
    warnings: [],
  });
  expect(classFoldersOf(paths).warnings).toEqual([expect.stringContaining('the same subfolders: fox, owl')]);
});

test.each([
  ['pandas’ floats', 'path,label\na.png,0.0\nb.png,1.0\nc.png,', ['0', '1', '']],
  ['floats that are no whole numbers', 'path,label\na.png,1.0\nb.png,1.5', ['1.0', '1.5']],
  ['R’s NA, beside a class of that name', '"file","label"\n"a.png",NA\n"b.png","NA"', ['', 'NA']],
  ['pandas’ dummies', 'image_id,label_cat,label_dog\na,True,False\nb,False,True', ['cat', 'dog']],
  ['Roboflow’s unlabeled column', 'filename, Unlabeled, cat\na.jpg, 1, 0\nb.jpg, 0, 1', ['', 'cat']],
  ['a list with the class first', '3 a.png\n7 my pic.png', ['3', '7']],
  ['an id beside the images', 'id,foto,label\n1,a.png,cat', ['cat']],
  [
    'one task',
    '{"data":{"img":"a.png"},"completions":[{"result":[{"from_name":"x","value":{"choices":["cat"]}}]}]}',
    ['cat'],
  ],
  [
    'a taxonomy in JSON-MIN',
    '[{"image":"a.png","kind":[{"taxonomy":[["pet","cat"]]}],"annotator":1}]',
    ['cat'],
  ],
  [
    'a label that a verification found wrong',
    '{"source-ref":"a.png","a-metadata":{"class-name":"cat"},"b-metadata":{"class-name":"Label incorrect","type":"groundtruth/label-verification","creation-date":"2"}}',
    [''],
  ],
])('%s', async (_, content, classes) => {
  expect(await read(content)).toEqual(classes);
});

test.each(['ibm866', 'shift_jis'])('a zip that Windows made in %s has its classes', async (encoding) => {
  const classes = LANGUAGES[encoding] ?? LANGUAGES['windows-1251'];
  const files = Object.fromEntries(classes.map((name, place) => [`${name}/${place}.png`, 'image']));
  expect(await read(zipWithoutFlag(files, encoding))).toEqual(classes);
});

test.each(['D:\\work\\photos\\day 1\\a.png', 'day 1/a.png'])(
  'a folder’s own table may call its image %s',
  async (name) => {
    const folder = newFolder();
    write(join(folder, 'photos/day 1/a.png'), 'image');
    write(join(folder, 'index.csv'), `${name},cat`);
    expect((await readAnswers(folder)).answers).toMatchObject([
      { names: ['photos/day 1/a.png'], label: { tags: ['cat'] } },
    ]);
  },
);

test('a crowd’s results are an ordinary table, whose rejected rows are left out', async () => {
  const rows = [
    'A,Approved,https://h/1.png,cat',
    'B,Rejected,https://h/1.png,spam',
    'A,Submitted,https://h/2.png,dog',
  ];
  const header = 'WorkerId,AssignmentStatus,Input.image_url,Answer.category.label';
  const file = write(join(newFolder(), 'results.csv'), [header, ...rows].join('\n'));
  await expect(readAnswers(file)).rejects.toThrow(/not clear which column.*"Answer.category.label"/);
  expect(await readAnswers(file, { labelColumn: '4' })).toMatchObject({
    answers: [
      { annotator: 'A', label: { tags: ['cat'] } },
      { annotator: 'A', label: { tags: ['dog'] } },
    ],
    warnings: [expect.stringContaining('1 row marked as rejected')],
  });
});

describe('in a project', () => {
  test('our own package comes back zipped, with its sheet filled in', async () => {
    const { at, send, receive, labels } = await ownerOf(api);
    const { out, sheet } = await send();
    const names = readdirSync(out, { recursive: true }).filter((name) => statSync(join(out, name)).isFile());
    const files = Object.fromEntries(names.map((name) => [`order/${name}`, readFileSync(join(out, name))]));
    files['order/batch.csv'] = readFileSync(sheet(truthOf, ({ file }) => file));
    expect(await receive(write(at('back.zip'), zipWithoutFlag(files, 'utf8')))).toMatchObject({
      labeled: 8,
      skipped: 0,
      unknown: [],
    });
    for (const [number, label] of Object.entries(await labels())) expect(label).toBe(truthOf(number));
  });

  test('unsure columns and an encoding are chosen once, and remembered', async () => {
    const { at, project, call, labels } = await ownerOf(api);
    const save = (rows) =>
      write(
        at('mac.csv'),
        iconv.encode(`Bild;Art;Ort\n0.png;Grünfink;Wald\n1.png;Amsel;Feld${rows}`, 'macintosh'),
      );
    const add = (...flags) => cli(['add', project, '--labels', save(''), ...flags]);
    expect((await add()).stderr).toMatch(/has the labels: "Art", "Ort".*--label-column/);
    expect((await add('--label-column', 'Tier')).stderr).toContain(
      'no column "Tier". Choose one of Bild, Art, Ort',
    );
    expect((await add('--label-column', '2', '--dry-run')).stderr).toMatch(
      /encoding was guessed.*--encoding/,
    );
    expect((await add('--label-column', '2', '--encoding', 'utf-8')).stderr).toContain(
      'lost in the wrong encoding',
    );
    expect((await add('--label-column', '2', '--encoding', 'klingon')).stderr).toContain(
      'no encoding "klingon"',
    );
    expect((await add('--label-column', 'art', '--encoding', 'macintosh')).stdout).toMatch(
      /Read as +a table, images in column "Bild", labels in column "Art", passing over "Ort"\nClasses +2\n +Amsel \(1\)\n +Grünfink \(1\)\nLeft out +0/,
    );
    save('\n2.png;Mönchsgrasmücke;Wald');
    await call('add');
    expect(await labels()).toMatchObject({ 0: 'Grünfink', 2: 'Mönchsgrasmücke' });
  });

  test.each([
    [['fox', 'fox', 'fox'], 'All 3 labels are "fox"'],
    [['yes', 'no', 'no'], 'None of its classes is one of the project'],
  ])('a delivery of %j is warned of', async (classes, warning) => {
    const { at, receive } = await ownerOf(api);
    const file = write(
      at('back.csv'),
      ['path,label', ...classes.map((name, number) => `${number}.png,${name}`)].join('\n'),
    );
    expect((await receive(file, { dryRun: true })).understood.warnings).toEqual([
      expect.stringContaining(warning),
    ]);
  });

  test('sound labels raise no warning, and wait until they are accepted', async () => {
    const { table, labels } = await ownerOf(api);
    const rows = ['cat', 'bat', 'horse', 'house', 'class 1', 'class 2'].map(
      (name, number) => `${number}.png,${name}`,
    );
    const { reviews } = await table('labels.csv', [...rows, 'gone.png,cat'], { accepted: [] });
    expect(reviews).toMatchObject([
      { saved: false, understood: { warnings: [], leftOut: [{ path: 'gone.png' }] } },
    ]);
    expect((await labels())[0]).toBeUndefined();
  });
});
