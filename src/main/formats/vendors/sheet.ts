// The plain package, and any table of labels: a filled-in sheet, Label Studio's CSV or Mechanical Turk's.
import { z } from 'zod';
import { textsAmong, type Answer, type Answers } from '../answers';
import { pathCell, toCsv } from '../csv';
import { LABEL_HEADERS } from '../label-headers';
import { markup } from '../markup';
import { PATH_HEADERS } from '../path-headers';
import { readTable } from '../table';
import type { Vendor } from './vendor';

export const folder: Vendor = {
  title: 'A folder and a sheet',
  isPlain: true,
  documents: ({ images, classes }) => ({
    'batch.csv': toCsv(
      ['file', 'key', 'label'],
      images.map(({ file, key }) => [pathCell(file), key, '']),
    ),
    'classes.txt': classes.map((name) => `${name}\n`).join(''),
  }),
  steps: () => [
    markup`Open <code>batch.csv</code> in a spreadsheet. It has a row for each file in <code>images</code>.`,
    markup`Fill in <code>label</code> with one class from <code>classes.txt</code>. Leave it empty if you cannot tell.`,
    markup`Send the sheet back, as CSV or xlsx. Its rows may be in any order, but keep the <code>key</code> column.`,
  ],
};

export const KEY_FIELD = 'item_key';
const KEY_HEADERS = [KEY_FIELD, 'key', `Input.${KEY_FIELD}`];

export async function readSheet(file: string): Promise<Answers> {
  const rows = await readTable(
    file,
    {
      path: [...PATH_HEADERS, 'image url', 'Input.image_url', /^input.*(url|image|file)/, ...KEY_HEADERS],
      label: [...LABEL_HEADERS, 'choice', /^answer.*label$/, /^answer/],
    },
    { key: KEY_HEADERS, annotator: ['annotator', 'worker id', 'labeler'], status: ['assignment status'] },
  );
  return {
    format: rows.some(({ cells }) => cells.status) ? 'Mechanical Turk results' : 'a table',
    answers: rows.map(({ cells: { path, key, label, annotator, status } }): Answer => {
      const answer = { names: textsAmong(path, key), classes: classesIn(label), annotator };
      return status.toLowerCase() === 'rejected' ? { ...answer, classes: [], isRejected: true } : answer;
    }),
  };
}

const Chosen = z.object({ label: z.string() });
/** Label Studio's for several choices, and Mechanical Turk's `taskAnswers`. */
const Structured = z.union([
  z.object({ choices: z.array(z.string()) }).transform(({ choices }) => choices),
  z
    .tuple([z.record(z.string(), Chosen)])
    .transform(([fields]) => Object.values(fields).map(({ label }) => label)),
]);

/** A cell that only looks like JSON is a class of that name. */
function classesIn(cell: string): string[] {
  try {
    return /^[[{]/.test(cell) ? Structured.parse(JSON.parse(cell)) : textsAmong(cell);
  } catch {
    return [cell];
  }
}
