import { fileTypeFromBuffer } from 'file-type';
import Papa from 'papaparse';
import { UserError } from '../../common/messages/errors';
import { decodeText, type Document } from '../text/text';

export const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
export const HEADER_WITHIN_ROWS = 30;

export type Sheet = string[][];

export async function isWorkbook({ bytes }: Document): Promise<boolean> {
  return (await fileTypeFromBuffer(bytes))?.ext === 'xlsx';
}

export async function worksheetsIn(workbook: Document): Promise<Sheet[]> {
  return (await import('./workbook')).worksheetsOf(workbook);
}

/** The sheets of a workbook that have a header, or a text file under the separator that gives it one. */
export async function sheetsOf(document: Document, isHeader: (row: string[]) => boolean): Promise<Sheet[]> {
  if (await isWorkbook(document))
    return (await worksheetsIn(document)).filter((sheet) =>
      sheet.slice(0, HEADER_WITHIN_ROWS).some(isHeader),
    );
  const { text } = await decodeText(document);
  const delimiter = delimiterOf(text, isHeader);
  return delimiter ? [parseSheet(text, delimiter, document.name)] : [];
}

export function parseSheet(text: string, delimiter: string, file: string): Sheet {
  const { data, errors } = Papa.parse<string[]>(withoutRsMissing(text, delimiter), { delimiter });
  const unclosed = errors.find(({ type }) => type === 'Quotes');
  if (unclosed)
    throw new UserError(
      `Row ${(unclosed.row ?? 0) + 1} of ${file} has a quotation mark that does not close. Mend it.`,
    );
  return data;
}

export function firstRows(text: string, delimiter: string): Sheet {
  return Papa.parse<string[]>(text, { delimiter, preview: HEADER_WITHIN_ROWS }).data;
}

/** R quotes all text, so a bare NA among it is a missing value. A quoted one is text. */
function withoutRsMissing(text: string, delimiter: string): string {
  const quoted = '"(?:[^"]|"")*"';
  if (!new RegExp(`^(${quoted}[${delimiter}]?)+\n`).test(text.slice(0, 10_000))) return text;
  const bare = new RegExp(`"[^"]*"|(?<=[${delimiter}])NA(?=[${delimiter}\n]|$)`, 'g');
  return text.replace(bare, (found) => (found === 'NA' ? '' : found));
}

export function delimiterOf(text: string, isHeader: (row: string[]) => boolean): string | undefined {
  const possible = DELIMITERS.filter((tried) => firstRows(text, tried).some(isHeader));
  if (possible.length < 2) return possible.at(0);
  // A header of one column shows no separator, so it is the one that cuts no value in two.
  return (
    possible.find((delimiter) => {
      const rows = Papa.parse<string[]>(text, { delimiter }).data;
      const header = rows.findIndex(isHeader);
      return rows.slice(header).every(({ length }) => length <= rows[header].length);
    }) ?? possible[0]
  );
}
