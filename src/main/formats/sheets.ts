import { fileTypeFromFile } from 'file-type';
import Papa from 'papaparse';
import { firstLine, messageOf, UserError } from '../common/errors';
import { checkTextSize, readText } from './text';

export const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
export const HEADER_WITHIN_ROWS = 30;

export type Sheet = string[][];

/** The sheets of a workbook that have a header, or a text file under the separator that gives it one. */
export async function sheetsOf(file: string, isHeader: (row: string[]) => boolean): Promise<Sheet[]> {
  if ((await fileTypeFromFile(file))?.ext === 'xlsx') {
    return (await worksheetsOf(file)).filter((sheet) => sheet.slice(0, HEADER_WITHIN_ROWS).some(isHeader));
  }
  const text = await readText(file);
  const delimiter = delimiterOf(text, isHeader);
  if (!delimiter) return [];
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed)
    throw new UserError(
      `Row ${(unclosed.row ?? 0) + 1} of ${file} has a quotation mark that does not close. Mend it.`,
    );
  return [data];
}

function delimiterOf(text: string, isHeader: (row: string[]) => boolean): string | undefined {
  const rowsUnder = (delimiter: string, preview = 0): Sheet =>
    Papa.parse<string[]>(text, { delimiter, preview }).data;
  const possible = DELIMITERS.filter((tried) => rowsUnder(tried, HEADER_WITHIN_ROWS).some(isHeader));
  if (possible.length < 2) return possible.at(0);
  // A header of one column shows no separator, so it is the one that cuts no value in two.
  return (
    possible.find((tried) => {
      const rows = rowsUnder(tried);
      const header = rows.findIndex(isHeader);
      return rows.slice(header).every(({ length }) => length <= rows[header].length);
    }) ?? possible[0]
  );
}

async function worksheetsOf(file: string): Promise<Sheet[]> {
  const { withZip } = await import('./bundle');
  checkTextSize(await withZip(file, (_, unpackedBytes) => Promise.resolve(unpackedBytes)), file);
  const { default: readWorkbook } = await import('read-excel-file/node');
  // Numbers stay as they are stored, so that a long one keeps its digits.
  const sheets = await readWorkbook(file, { parseNumber: (text) => text }).catch((error: unknown) => {
    throw new UserError(`${file} cannot be read (${firstLine(messageOf(error))}). Save it again, or as CSV.`);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : String((cell as string | boolean | null) ?? '');
  return sheets.map(({ data }) => data.map((cells) => cells.map(textOf)));
}
