import Papa from 'papaparse';
import { UserError } from '../common/errors';
import { readText } from './text';

/** For each wanted column, the headers that it may have, the likeliest first. Case and punctuation are free. */
export type Columns<Name extends string> = Record<Name, string[]>;

export interface TableRow<Name extends string> {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: Record<Name, string>;
}

export const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
export const HEADER_WITHIN_ROWS = 30;

/** The wanted columns of a CSV or TSV file, as trimmed text, without its empty rows. */
export async function readTable<Name extends string>(
  file: string,
  columns: Columns<Name>,
): Promise<TableRow<Name>[]> {
  const text = await readText(file);
  for (const delimiter of DELIMITERS) {
    const header = findHeader(
      Papa.parse<string[]>(text, { delimiter, preview: HEADER_WITHIN_ROWS }).data,
      columns,
    );
    if (header) return readBody(file, Papa.parse<string[]>(text, { delimiter }), header);
  }
  const wanted = Object.keys(columns).map((name) => `"${name}"`);
  throw new UserError(
    `${file} has no header row with ${wanted.join(' and ')} columns. Add one, or rename them.`,
  );
}

interface Header<Name extends string> {
  index: number;
  headings: string[];
  places: [Name, number][];
}

function findHeader<Name extends string>(rows: string[][], columns: Columns<Name>): Header<Name> | undefined {
  return rows
    .map((row, index) => {
      const headings = row.map(plainHeading);
      const places = (Object.keys(columns) as Name[]).map((name): [Name, number] => [
        name,
        findColumn(row, columns[name]) ?? -1,
      ]);
      return { index, headings, places };
    })
    .find(({ places }) => places.every(([, place]) => place >= 0));
}

/** The place of the likeliest of the `wanted` headings. */
export function findColumn(headings: string[], wanted: string[]): number | undefined {
  const plain = headings.map(plainHeading);
  return wanted.map((alias) => plain.indexOf(plainHeading(alias))).find((place) => place >= 0);
}

export function plainHeading(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function readBody<Name extends string>(
  file: string,
  { data, errors }: Papa.ParseResult<string[]>,
  { index, headings, places }: Header<Name>,
): TableRow<Name>[] {
  const quoteError = errors.find(({ type }) => type === 'Quotes');
  if (quoteError) {
    throw new UserError(
      `Row ${(quoteError.row ?? 0) + 1} of ${file} has a quotation mark that does not close. Mend it.`,
    );
  }
  const repeated = places.find(([, place]) => headings.lastIndexOf(headings[place]) !== place);
  if (repeated) throw new UserError(`${file} has two "${repeated[0]}" columns. Remove or rename one.`);

  return data.flatMap((raw, place) => {
    const values = raw.map((value) => value.trim());
    if (place <= index || values.every((value) => value === '')) return [];
    if (values.slice(headings.length).some(Boolean)) {
      throw new UserError(
        `Row ${place + 1} of ${file} has more cells than the header. Put quotation marks around a value that contains the separator.`,
      );
    }
    const cells = Object.fromEntries(places.map(([name, column]) => [name, values.at(column) ?? '']));
    return [{ row: place + 1, cells: cells as Record<Name, string> }];
  });
}
