import { fileTypeFromFile } from 'file-type';
import Papa from 'papaparse';
import { firstLine, messageOf, UserError } from '../common/errors';
import { checkTextSize, readText } from './text';

export const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
export const HEADER_WITHIN_ROWS = 30;

export type Sheet = string[][];

/** The sheets of a workbook whose top rows are `wanted`, or a text file under the first separator that makes them so. */
export async function sheetsOf(file: string, isWanted: (top: Sheet) => boolean): Promise<Sheet[]> {
  if ((await fileTypeFromFile(file))?.ext === 'xlsx') {
    return (await worksheetsOf(file)).filter((sheet) => isWanted(sheet.slice(0, HEADER_WITHIN_ROWS)));
  }
  const text = await readText(file);
  const delimiter = DELIMITERS.find((tried) =>
    isWanted(Papa.parse<string[]>(text, { delimiter: tried, preview: HEADER_WITHIN_ROWS }).data),
  );
  if (!delimiter) return [];
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed)
    throw new UserError(
      `Row ${(unclosed.row ?? 0) + 1} of ${file} has a quotation mark that does not close. Mend it.`,
    );
  return [data];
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
