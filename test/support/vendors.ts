// Vendors who read a package as their tools would, label it by looking at the pixels, and answer in their formats.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { readCsv, write } from './files';

function attributesOf(xml, element) {
  const found = [];
  const parser = new SaxesParser({ fragment: true });
  parser.on('opentag', ({ name, attributes }) => name === element && found.push(attributes));
  parser.write(xml).close();
  return found;
}

const text = (folder, name) => readFileSync(join(folder, name), 'utf8');
const json = (folder, name) => JSON.parse(text(folder, name));
const escaped = (value) =>
  value.replace(/[&<"]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '"': '&quot;' })[character]);
const zip = (files) => zipSync(Object.fromEntries(files.map(([name, content]) => [name, strToU8(content)])));
const inImages = (reference) => `images/${basename(reference)}`;

export function workbook(rows, lastRows = '') {
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (row) => (value, column) =>
    `<c r="${'ABC'[column]}${row + 1}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  return zip([
    [
      '[Content_Types].xml',
      '<Types><Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
    ],
    [
      'xl/workbook.xml',
      `<workbook xmlns:r="${office}"><sheets><sheet name="Labels" sheetId="1" r:id="a"/></sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships><Relationship Id="a" Type="${office}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ],
    [
      'xl/worksheets/sheet1.xml',
      `<worksheet><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.map(cell(row)).join('')}</row>`).join('')}${lastRows}</sheetData></worksheet>`,
    ],
  ]);
}

/** For each format: the classes that its tool would offer, and its tasks, each with the file that it shows. */
const READERS = {
  folder: (folder) => ({
    classes: text(folder, 'classes.txt').split('\n').slice(0, -1),
    tasks: readCsv(join(folder, 'batch.csv')),
  }),
  'label-studio': (folder) => ({
    classes: attributesOf(text(folder, 'config.xml'), 'Choice').map(({ value, alias }) =>
      value.includes('$') ? 'a field of the task' : (alias ?? value),
    ),
    tasks: json(folder, 'tasks.json').map(({ data }) => ({ data, file: inImages(data.image) })),
  }),
  cvat: (folder) => ({
    classes: json(folder, 'labels.json').map(({ name }) => name),
    tasks: readdirSync(join(folder, 'images')).map((name) => ({ file: inImages(name) })),
  }),
  'ground-truth': (folder) => ({
    classes: json(folder, 'labels.json').labels.map(({ label }) => label),
    tasks: text(folder, 'input.manifest')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map((data) => ({ data, file: inImages(data['source-ref']) })),
  }),
};

const eachAnswer = (tasks, row) =>
  tasks.flatMap((task) =>
    task.answers.flatMap((label, annotator) => (label === null ? [] : row(task, label, annotator))),
  );
const minimal = (tasks) =>
  eachAnswer(tasks, ({ data }, label, annotator) => ({ annotator: annotator + 1, id: 7, ...data, label }));
const sheet = (tasks) => [
  ['file', 'key', 'label'],
  ...tasks.map(({ file, key, answers }) => [file, key, answers[0] ?? '']),
];

/** By format and kind of result. A task's `answers` has a class for each annotator, or null for a skip. */
const WRITERS = {
  folder: {
    'filled.csv': (tasks) => Papa.unparse(sheet(tasks), { delimiter: ';', escapeFormulae: true }),
    'filled.xlsx': (tasks) => workbook(sheet(tasks)),
  },
  'label-studio': {
    'export.json': (tasks) =>
      JSON.stringify(
        tasks.map(({ data, answers }) => ({
          data,
          predictions: [{ result: [{ value: { choices: ['a guess'] } }] }],
          annotations: answers.map((label, annotator) => ({
            completed_by: annotator + 1,
            was_cancelled: label === null,
            result: label === null ? [] : [{ type: 'choices', value: { choices: [label] } }],
          })),
        })),
      ),
    'min.json': (tasks) => JSON.stringify(minimal(tasks)),
    'export.csv': (tasks) => Papa.unparse(minimal(tasks)),
  },
  cvat: {
    'cvat.zip': (tasks) => {
      const tags = (answers) =>
        answers.slice(0, 1).map((label) => (label === null ? '' : `<tag label="${escaped(label)}"/>`));
      const images = tasks.map(
        ({ file, answers }, id) =>
          `<image id="${id}" name="task_3/${basename(file)}">${tags(answers)}</image>`,
      );
      return zip([
        [
          'annotations.xml',
          `<?xml version="1.0" encoding="utf-8"?>\n<annotations>${images.join('\n')}</annotations>`,
        ],
      ]);
    },
    'imagenet.zip': (tasks, classes) =>
      zip([
        ['synsets.txt', classes.join('\n')],
        [
          'default.txt',
          tasks
            .map(
              ({ file, answers: [label] }) =>
                `${basename(file)} ${label === null ? '' : classes.indexOf(label)}`,
            )
            .join('\n'),
        ],
      ]),
  },
  'ground-truth': {
    'output.manifest': (tasks) =>
      tasks
        .map(({ data, answers: [label] }) =>
          JSON.stringify({
            ...data,
            kind: 0,
            'kind-metadata': label === null ? { 'failure-reason': 'Expired' } : { 'class-name': label },
          }),
        )
        .join('\n'),
  },
};

export const RESULTS = Object.entries(WRITERS).flatMap(([format, kinds]) =>
  Object.keys(kinds).map((kind) => [format, kind]),
);

/** `answer` is given a task's file and the classes on offer. It returns the annotators' answers, or nothing to leave the task out. */
export async function deliver(folder, [format, kind], answer, as = kind) {
  const { classes, tasks } = READERS[format](folder);
  const answered = [];
  // Backwards, since no order may be relied on.
  for (const task of tasks.toReversed()) {
    if (!existsSync(join(folder, task.file))) throw new Error(`The package lacks ${task.file}.`);
    const answers = await answer(join(folder, task.file), classes);
    if (answers) answered.push({ ...task, answers });
  }
  return write(join(`${folder} results`, as), await WRITERS[format][kind](answered, classes));
}
