// The plain package. What comes back is its page's answers, a table of labels like any other, or any tool's files.
import { markup, type Markup } from '../reports/markup';
import { pathCell, toCsv } from '../tables/csv';
import { PRELABEL_HEADING } from '../tables/headings';
import { hasPrelabels, type Package, type PackageWriter, type Vendor } from './vendor';

export const folder: Vendor = {
  title: 'A folder and a sheet',
  isPlain: true,
  takesPrelabels: () => true,
  documents: (order) => ({
    ...order.task.folder.documents(order),
    'classes.txt': order.classes.map((name) => `${name}\n`).join(''),
  }),
  steps: (order) => (order.mustUsePage ? [] : order.task.folder.steps(order)),
};

/** For a task whose label fits in a cell. */
export function sheetWriter(howToFill: Markup, cellOf: (tags: string[]) => string): PackageWriter {
  /** A pre-label has a column of its own, or a sheet that nobody has looked at would come back as people's labels. */
  function sheetOf(order: Package): string {
    const rows = order.images.map(({ file, key, prelabel }) => [
      pathCell(file),
      key,
      '',
      prelabel ? cellOf(prelabel.tags) : '',
    ]);
    const headings = ['file', 'key', 'label', ...(hasPrelabels(order) ? [PRELABEL_HEADING] : [])];
    return toCsv(
      headings,
      rows.map((row) => row.slice(0, headings.length)),
    );
  }
  return {
    documents: (order) => ({ 'batch.csv': sheetOf(order) }),
    steps: (order) => [
      markup`Open <code>batch.csv</code> in a spreadsheet. It has a row for each file in <code>images</code>.`,
      howToFill,
      hasPrelabels(order) &&
        markup`Where you agree with <code>${PRELABEL_HEADING}</code>, copy it into <code>label</code>. By itself it is no answer.`,
      markup`Send the sheet back, as CSV or xlsx. Its rows may be in any order, but keep the <code>key</code> column.`,
    ],
  };
}
