// The plain package. What comes back is a table of labels like any other.
import { pathCell, toCsv } from '../csv';
import { markup } from '../markup';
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
