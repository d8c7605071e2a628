// One labeled set, as people and tools save it. A set is a list of pairs: a path within the pool, and its class.
import { posix } from 'node:path';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import Papa from 'papaparse';

const csv = (rows, style) => Papa.unparse(rows, style);
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const classesOf = (set) => [...new Set(set.map(([, name]) => name))];
const answer = (question, value) => ({ from_name: question, value });

/** Each gives a file's text. `style` is Papa Parse's. */
export const TABLES = {
  'usual headings': (set, style) => csv([['File Name', 'class'], ...set], style),
  'unknown headings, under a title': (set, style) =>
    csv(
      [
        ['Season 3'],
        [],
        ['Nr', 'Art', 'Foto', 'Datum'],
        ...set.map(([path, name], row) => [row + 1, name, path, '2026-05-01']),
      ],
      style,
    ),
  'no header': (set, style) => csv(set, style),
  'a list with spaces': (set) => set.map((pair) => pair.join(' ')).join('\n'),
  'one-hot': (set, style) =>
    csv(
      [
        ['filename', ...classesOf(set)],
        ...set.map(([path, own]) => [path, ...classesOf(set).map((name) => Number(name === own))]),
      ],
      style,
    ),
  'a path in two columns': (set, style) =>
    csv(
      [
        ['File', 'RelativePath', 'Species'],
        ...set.map(([path, name]) => [posix.basename(path), posix.dirname(path), name]),
      ],
      style,
    ),
  'by R': (set) =>
    [
      '"","file","label"',
      ...set.map(([path, name], row) => `"${row + 1}","${path}","${name}"`),
      '"99","spare.png",NA',
    ].join('\n'),
  'JSON Lines': (set) => lines(set.map(([file_name, label]) => ({ file_name, label }))),
  'a JSON object': (set) => JSON.stringify(Object.fromEntries(set)),
  'Label Studio with a second question and a taxonomy': (set) =>
    JSON.stringify(
      set.map(([path, name]) => ({
        data: { image: `/data/local-files/?d=pool/${encodeURIComponent(path)}`, label: 'old' },
        annotations: [
          {
            result: [
              answer('quality', { choices: ['sharp'] }),
              answer('label', { taxonomy: [['life'], ['life', name]] }),
            ],
          },
        ],
      })),
    ),
  'Label Studio’s CSV of uploads, with an old label': (set, style) => {
    const upload = (path) =>
      `/data/upload/3/0a1b2c3d-${posix.basename(path).replaceAll(' ', '_').replace(/[()]/g, '')}`;
    return csv(
      [
        ['annotator', 'choice', 'image', 'label'],
        ...set.map(([path, name]) => [1, name, upload(path), 'old']),
      ],
      style,
    );
  },
  'Ground Truth with a verification': (set) =>
    lines(
      set.map(([path, name]) => ({
        'source-ref': `s3://bucket/${path}`,
        'check-metadata': {
          'class-name': 'Correct',
          type: 'groundtruth/label-verification',
          'creation-date': '2026-02',
        },
        'kind-metadata': {
          'class-name': name,
          type: 'groundtruth/image-classification',
          'creation-date': '2026-01',
        },
      })),
    ),
};

const splitOf = (place) => (place % 3 ? 'train' : 'val');

/** Each gives an image's path in a folder of labels, and then any files beside the images. */
export const LAYOUTS = {
  'class folders': [(file, name) => `${name}/${file}`],
  'with subfolders': [(file, name, place) => `${name}/${place % 2 ? 'day 2/' : ''}${file}`],
  'in splits': [(file, name, place) => `${splitOf(place)}/${name}/${file}`],
  'in wrappers and splits': [
    (file, name, place) => `archive/set 1/seg_${place % 3 ? 'train' : 'test'}/${name}/${file}`,
  ],
  'flat splits with metadata': [
    (file, _, place) => `${splitOf(place)}/${file}`,
    (set) =>
      Object.fromEntries(
        ['train', 'val'].map((split) => [
          `${split}/metadata.jsonl`,
          lines(
            set.flatMap(([path, label], place) =>
              splitOf(place) === split ? { file_name: posix.basename(path), label } : [],
            ),
          ),
        ]),
      ),
  ],
  'folders that a table overrules': [
    (file, _, place) => `site ${place % 2}/${file}`,
    (set) => ({
      'labels.csv': csv([['image', 'label'], ...set.map(([path, name]) => [posix.basename(path), name])]),
    }),
  ],
  FiftyOne: [
    (file) => `data/${file}`,
    (set) => ({
      'labels.json': JSON.stringify({
        classes: classesOf(set),
        labels: Object.fromEntries(
          set.map(([path, name]) => [posix.parse(path).name, classesOf(set).indexOf(name)]),
        ),
      }),
    }),
  ],
};

/** With names in this encoding, and without the flag that says UTF-8, as a Mac's Finder or Windows makes one. */
export function zipWithoutFlag(files, encoding) {
  const names = Object.keys(files).map((name) => iconv.encode(name, encoding));
  const standIns = names.map(({ length }, place) => `#${place}#`.padEnd(length, '~'));
  const zip = Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.values(files).map((content, place) => [standIns[place], Buffer.from(content)]),
      ),
    ),
  );
  standIns.forEach((standIn, place) => {
    for (const at of [zip.indexOf(standIn), zip.lastIndexOf(standIn)]) names[place].copy(zip, at);
  });
  return zip;
}
