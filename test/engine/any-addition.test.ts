// Good input gets a shape, a column or a file that no reader knows. The result is the same labels with a note, or a
// refusal, and never other labels.
import { join, parse } from 'node:path';
import { group } from 'd3-array';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { UserError } from '../../src/main/common/messages/errors';
import { leftOutOf } from '../../src/main/formats/answers/answers';
import { readPredictions } from '../../src/main/formats/predictions/read-predictions';
import { TASKS } from '../../src/tasks';
import { IMAGES, LABELS, Lines, PREDICTED_SHAPES, PREDICTIONS, SHAPES, Table } from '../support/good-inputs';
import { readTree, treeOf } from '../support/trees';

const numRuns = Number(process.env.ADDITIONS ?? 4);
const FORMATS = { ...LABELS, ...SHAPES, ...PREDICTIONS, ...PREDICTED_SHAPES };
const isPredicted = (format) => format in PREDICTIONS || format in PREDICTED_SHAPES;
const formatsWith = (Kind) =>
  Object.keys(FORMATS).filter((format) => Object.values(FORMATS[format]())[0] instanceof Kind);

function textOf(content) {
  if (content instanceof Table) return Papa.unparse(content.rows);
  return content instanceof Lines ? content.values.map((value) => JSON.stringify(value)).join('\n') : content;
}

/** Folders that pass for classes are the poorer reading that is always at hand. */
const IN_FOLDERS = IMAGES.map((image, place) => `${place < 2 ? 'north' : 'south'}/${image}`);

/** What is said of each image, and all that is noted. A single file is given by itself, unless it is `inFolder`. */
async function read(format, files, inFolder) {
  const paths = Object.keys(files);
  const hasImages =
    (inFolder && !isPredicted(format) && format !== 'CVAT for video') || format === 'class folders';
  // Against folders, a table whose headings say nothing is refused even by itself.
  const images = format === 'a table with other headings' ? IMAGES : IN_FOLDERS;
  const folder = treeOf(
    hasImages ? images.join(' ') : '',
    Object.fromEntries(paths.map((path) => [path, textOf(files[path])])),
  );
  const location = inFolder || paths.length !== 1 ? folder : join(folder, paths[0]);
  const parts = [];
  if (!isPredicted(format)) parts.push(await readTree(location));
  else
    await readPredictions(
      location,
      TASKS[format === 'a table of chances' ? 'classes' : 'boxes'].formats,
      { labels: [], exported: [] },
      async (part) => parts.push(part),
    );

  const entries = parts.flatMap(({ answers, entries }) => answers ?? entries);
  const said = [...group(entries, ({ names }) => parse(names[0]).name)].flatMap(([image, own]) => {
    const values = own.flatMap(
      ({ label, objects, scores, doubt }) => label ?? objects ?? (scores ? { scores } : (doubt ?? [])),
    );
    return values.length > 0 && !own.some(({ unread }) => unread) ? [[image, values]] : [];
  });
  const notes = [
    ...leftOutOf(entries),
    ...parts.flatMap(({ unused = [], warnings = [], details = [] }) => [...unused, ...warnings, ...details]),
  ];
  return { said: Object.fromEntries(said), notes: JSON.stringify(notes).replaceAll(folder, '') };
}

const cleanResults = new Map();

/** Only an image that the addition is about may lose its label. Returns what is said, unless it is refused. */
async function expectNoOtherLabels(format, files, { inFolder = false, mayLose = 0 } = {}) {
  const key = `${format} ${inFolder}`;
  if (!cleanResults.has(key)) cleanResults.set(key, await read(format, FORMATS[format](), inFolder));
  const clean = cleanResults.get(key);
  expect(Object.keys(clean.said)).toHaveLength(IMAGES.length);
  const result = await read(format, files, inFolder).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!result) return undefined;
  const kept = Object.entries(clean.said).filter(
    ([image], place) => place >= mayLose || image in result.said,
  );
  expect(result.said).toEqual(Object.fromEntries(kept));
  expect(result.notes).not.toBe(clean.notes);
  return result.said;
}

const word = fc.constantFrom('blob', 'spline', 'quux', 'wedge', 'Zustand', 'mood');
const cells = fc
  .constantFrom(
    fc.constantFrom('dry', 'wet', 'icy'),
    fc.nat(1),
    fc.nat(500),
    fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100),
    fc.constantFrom('a;b', 'see above, later', ''),
  )
  .chain((cell) => fc.array(cell, { minLength: 5, maxLength: 5 }))
  .filter((values) => new Set(values.slice(0, IMAGES.length)).size > 1);

test.each(Object.keys({ ...SHAPES, ...PREDICTED_SHAPES }))(
  'an unknown shape in %s takes its image out',
  (format) =>
    fc.assert(
      fc.asyncProperty(word, fc.boolean(), async (kind, inFolder) => {
        const said = await expectNoOtherLabels(format, FORMATS[format](kind), { inFolder, mayLose: 1 });
        if (said) expect(Object.keys(said)).toHaveLength(IMAGES.length - 1);
      }),
      { numRuns: numRuns / 2 },
    ),
);

test.each([...formatsWith(Table), 'JSON Lines', 'Label Studio JSON-MIN'])(
  'an unknown column in %s',
  (format) =>
    fc.assert(
      fc.asyncProperty(word, cells, fc.nat(7), fc.boolean(), async (heading, values, at, inFolder) => {
        // Such a column is not unknown, but one more class.
        fc.pre(
          !(/flags|chances/.test(format) && values.every((value) => typeof value === 'number' && value <= 1)),
        );
        const files = FORMATS[format]();
        const [content] = Object.values(files);
        const widened = (record, place) => Object.assign(record, { [heading]: values[place] });
        if (content instanceof Table)
          content.rows.forEach((row, place) => row.splice(at, 0, [heading, ...values][place]));
        else (content.values instanceof Array ? content.values : content).forEach(widened);
        await expectNoOtherLabels(format, files, { inFolder });
      }),
      { numRuns: 2 * numRuns },
    ),
);

const strangers = fc.record({ name: word, values: cells }).chain(({ name, values }) => {
  const rows = IMAGES.map((image, place) => [image, values[place]]);
  const shape = { [name]: [{ what: 'bat', at: [1, 2, 3, 4] }] };
  return fc.constantFrom(
    [`${name}.csv`, new Table([['file', name], ...rows])],
    [`${name}.txt`, rows.map((row) => row.join(' ')).join('\n')],
    [`${name}.json`, Object.fromEntries(IMAGES.map((image) => [image, shape]))],
    [`${name}.json`, { [name]: values }],
    [`${name}.xml`, `<?xml version="1.0"?><${name}><picture file="${IMAGES[0]}" what="bat"/></${name}>`],
    [`${name}.mat`, 'MATLAB 5.0'],
    ...['north', name].flatMap((folder) => [
      [`${folder}/pic01.json`, shape],
      [`${folder}/pic01.xml`, `<?xml version="1.0"?><${name} what="bat"/>`],
      [`${folder}/pic01.txt`, 'bat 12 34 56 78'],
      [`${folder}/pic01.${name}`, 'bat'],
    ]),
  );
});

test.each(Object.keys(FORMATS))('an unknown file beside %s', (format) =>
  fc.assert(
    fc.asyncProperty(strangers, async ([path, content]) => {
      await expectNoOtherLabels(format, { ...FORMATS[format](), [path]: content }, { inFolder: true });
    }),
    { numRuns },
  ),
);
