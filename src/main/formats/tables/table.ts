import { UserError } from '../../common/messages/errors';
import { readDocument } from '../text/text';
import { sheetsOf, type Sheet } from './sheets';

/** Case and punctuation are free. A pattern is tried on `plainHeading`. */
export type Heading = string | RegExp;
/** For each wanted column, the headings that it may have, the likeliest first. */
export type Columns<Name extends string> = Record<Name, Heading[]>;

export interface TableRow<Name extends string> {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: Record<Name, string>;
}

/**
 * The wanted columns of a CSV, TSV or xlsx file, as trimmed text, without its empty rows. Of a workbook,
 * every sheet that has the columns is read.
 */
export async function readTable<Name extends string>(
  file: string,
  columns: Columns<Name>,
): Promise<TableRow<Name>[]> {
  const required = Object.values<Heading[]>(columns);
  const isHeader = (row: string[]): boolean =>
    required.every((wanted) => findColumn(row, wanted) !== undefined);
  const sheets = await sheetsOf(await readDocument(file), isHeader);
  if (sheets.length === 0) {
    const wanted = Object.keys(columns).map((name) => `"${name}"`);
    throw new UserError(
      `${file} has no header row with ${wanted.length > 1 ? `${wanted.join(' and ')} columns` : `a ${wanted[0]} column`}. Add one, or rename the columns.`,
    );
  }
  return sheets.flatMap((rows) => readBody(file, rows, rows.findIndex(isHeader), columns));
}

/** The place of the likeliest of the `wanted` headings. */
export function findColumn(headings: string[], wanted: Heading[]): number | undefined {
  return placesOf(headings, wanted).at(0);
}

export function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** All that have the likeliest heading. */
export function placesOf(headings: string[], wanted: Heading[]): number[] {
  const plain = headings.map(plainHeading);
  const fits = (heading: string, alias: Heading): boolean =>
    alias instanceof RegExp ? alias.test(heading) : heading === plainHeading(alias);
  return (
    wanted
      .map((alias) => plain.flatMap((heading, place) => (fits(heading, alias) ? place : [])))
      .find(({ length }) => length > 0) ?? []
  );
}

function readBody<Name extends string>(
  file: string,
  rows: Sheet,
  header: number,
  columns: Columns<Name>,
): TableRow<Name>[] {
  const headings = rows[header];
  const places = Object.entries<Heading[]>(columns).map(([name, wanted]) => {
    const [place, second] = placesOf(headings, wanted);
    if (second !== undefined) throw twoColumns(file, name);
    return [name, place] as const;
  });
  return filledRows(file, rows, header).map(({ row, values }) => {
    const cells = Object.fromEntries(places.map(([name, column]) => [name, values.at(column) ?? '']));
    return { row, cells: cells as Record<Name, string> };
  });
}

export function twoColumns(file: string, name: string): UserError {
  return new UserError(`${file} has two "${name}" columns. Remove or rename one.`);
}

/** Those below the header, trimmed. A table with no header has -1 for its place. */
export function filledRows(file: string, rows: Sheet, header: number): { row: number; values: string[] }[] {
  const width = header < 0 ? Infinity : rows[header].length;
  return rows.flatMap((raw, place) => {
    const values = raw.map((value) => value.trim());
    if (place <= header || values.every((value) => value === '')) return [];
    if (values.slice(width).some(Boolean)) {
      throw new UserError(
        `Row ${place + 1} of ${file} has more cells than the header. Put quotation marks around a value that contains the separator.`,
      );
    }
    return [{ row: place + 1, values }];
  });
}
