// The plain package. What comes back is a table of labels like any other.
import { pathCell, toCsv } from '../csv';
import { GUESS_HEADING } from '../label-headers';
import { markup } from '../markup';
import { hasGuesses, type Order, type Vendor } from './vendor';

export const folder: Vendor = {
  title: 'A folder and a sheet',
  isPlain: true,
  takesGuesses: true,
  documents: (order) => ({
    'batch.csv': sheetOf(order),
    'classes.txt': order.classes.map((name) => `${name}\n`).join(''),
  }),
  steps: (order) => [
    markup`Open <code>batch.csv</code> in a spreadsheet. It has a row for each file in <code>images</code>.`,
    markup`Fill in <code>label</code> with one class from <code>classes.txt</code>. Leave it empty if you cannot tell.`,
    ...(hasGuesses(order)
      ? [
          markup`Where you agree with <code>${GUESS_HEADING}</code>, copy it into <code>label</code>. By itself it is no answer.`,
        ]
      : []),
    markup`Send the sheet back, as CSV or xlsx. Its rows may be in any order, but keep the <code>key</code> column.`,
  ],
};

/** A guess has a column of its own, or a sheet that nobody has looked at would come back as people's labels. */
function sheetOf(order: Order): string {
  const hasAny = hasGuesses(order);
  const extra = (cell: string): string[] => (hasAny ? [cell] : []);
  return toCsv(
    ['file', 'key', 'label', ...extra(GUESS_HEADING)],
    order.images.map(({ file, key, guess = '' }) => [pathCell(file), key, '', ...extra(guess)]),
  );
}
