// The one reader of tables: CSV, TSV or xlsx, however it was saved.
import { max } from 'd3-array';
import Papa from 'papaparse';
import { UserError } from '../../common/messages/errors';
import type { Document } from '../files/document';

/** A comma is the likeliest to be part of a value. */
const SEPARATORS = ['\t', ';', '|', ','];
/** A title and notes may stand above the header. */
export const TOP_ROWS = 30;

/** The cells as they lie in the file, with any title above them. */
export type Sheet = string[][] & Pick<Grid, 'separator' | 'storedNumbers'>;
type RowTest = (row: string[], place: number) => boolean;

export interface Grid {
  /** They are empty if it has no header. */
  headings: string[];
  /** Trimmed, and without the empty ones. */
  rows: string[][];
  /** Of a text, where it is a hint of the decimal mark. */
  separator?: string;
  /** Those like `1.125` that a workbook has as numbers and not as text, so that their point is surely decimal. */
  storedNumbers?: Set<string>;
}

/** Each sheet of a workbook that has such a header, or the text if it has. */
export function gridsIn(document: Document, isHeader: RowTest) {
  return (document.worksheets ?? [sheetWith(document, isHeader) ?? []]).flatMap((sheet) => {
    const header = sheet.slice(0, TOP_ROWS).findIndex(isHeader);
    return header < 0 ? [] : gridOf(sheet, header, document.name);
  });
}

/** The text's cells, if some separator gives it such a row near its top. */
export function sheetWith(document: Document, isSought: RowTest): Sheet | undefined {
  const separator = separatorOf(document.text.split('\n', TOP_ROWS), isSought);
  return separator === undefined ? undefined : parseSheet(document, separator);
}

/** A title or a single column leaves Papa Parse unable to tell, so it chooses only among those that give the row. */
export function separatorOf(topLines: string[], isSought: RowTest): string | undefined {
  const top = topLines.join('\n');
  const possible = SEPARATORS.filter((delimiter) =>
    Papa.parse<string[]>(top, { delimiter }).data.some(isSought),
  );
  const { meta, errors } = Papa.parse(top, { delimitersToGuess: possible, skipEmptyLines: true });
  return errors.some(({ type }) => type === 'Delimiter') ? possible.at(0) : meta.delimiter;
}

export function parseSheet({ name, text }: Document, delimiter: string): Sheet {
  const { data, errors } = Papa.parse<string[]>(withoutRsMissing(text, delimiter), { delimiter });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed)
    throw new UserError(
      `Row ${(unclosed.row ?? 0) + 1} of ${name} has a quotation mark that does not close. Mend it.`,
    );
  return Object.assign(data, { separator: delimiter });
}

/** R quotes all text, so a bare NA among it is a missing value. A quoted one is text. */
function withoutRsMissing(text: string, delimiter: string): string {
  const quoted = '"(?:[^"]|"")*"';
  if (!new RegExp(`^(${quoted}[${delimiter}]?)+\n`).test(text.slice(0, 10_000))) return text;
  const bare = new RegExp(`"[^"]*"|(?<=[${delimiter}])NA(?=[${delimiter}\n]|$)`, 'g');
  return text.replace(bare, (found) => (found === 'NA' ? '' : found));
}

/** `header` is the place of its row, or -1 if the sheet has none. `rowNumbers` are as a spreadsheet has them. */
export function gridOf(sheet: Sheet, header: number, file: string): Grid & { rowNumbers: number[] } {
  const headings =
    sheet[header]?.map((heading) => heading.trim()) ??
    Array<string>(max(sheet, ({ length }) => length) ?? 0).fill('');
  const [rows, rowNumbers]: [string[][], number[]] = [[], []];
  for (let place = header + 1; place < sheet.length; place++) {
    const cells = sheet[place].map((cell) => cell.trim());
    if (cells.slice(headings.length).some(Boolean)) throw tooManyCells(`Row ${place + 1} of ${file}`);
    if (!cells.some(Boolean)) continue;
    rows.push(cells);
    rowNumbers.push(place + 1);
  }
  return { headings, rows, rowNumbers, separator: sheet.separator, storedNumbers: sheet.storedNumbers };
}

export function tooManyCells(row: string): UserError {
  return new UserError(
    `${row} has more cells than the header. Put quotation marks around a value that contains the separator.`,
  );
}

export function twoColumns(file: string, name: string): UserError {
  return new UserError(`${file} has two "${name}" columns. Remove or rename one.`);
}
