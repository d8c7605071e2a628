import { createInterface } from 'node:readline';
import { greatest, range } from 'd3-array';
import Papa from 'papaparse';
import { chunksOfStream } from '../../common/collections/chunks';
import { UserError } from '../../common/messages/errors';
import { PATH_HEADERS } from '../tables/path-headers';
import { DELIMITERS, HEADER_WITHIN_ROWS } from '../tables/sheets';
import { findColumn } from '../tables/table';
import { streamText } from '../text/text';
import { mayBeFeature, pieceOf, ROWS_PER_PIECE, type FeaturePiece } from './piece';

interface Layout {
  delimiter: string;
  /** How many lines stand above the first row. */
  skipped: number;
  width: number;
  name: number;
  features: number[];
}

const TOTALS = /^(grand )?(total|sum):?$/i;

/** A column of names, and a column for each feature or one with lists such as `[0.1, 0.2]`. The header is optional. */
export async function* readFeatureCsv(file: string): AsyncGenerator<FeaturePiece> {
  let layout: Layout | undefined;
  let lastName = '';
  for await (const chunk of chunksOfStream(
    createInterface({ input: await streamText(file), crlfDelay: Infinity }),
    ROWS_PER_PIECE,
  )) {
    const lines = layout ? chunk : chunk.slice((layout = layoutOf(chunk, file)).skipped);
    const { delimiter, width, name, features } = layout;
    const rows = parse(lines.join('\n'), delimiter).filter((cells) =>
      cells.some((cell) => cell.trim() !== ''),
    );
    const named = rows.map((cells) => {
      if (cells.slice(width).some((cell) => cell.trim() !== '')) {
        throw new UserError(
          `The row of "${cells[name]}" in ${file} has more cells than the first. Put quotation marks around a value that contains the separator.`,
        );
      }
      return {
        name: cells.at(name)?.trim() ?? '',
        values: features.flatMap((column) => valuesOf(cells.at(column) ?? '')),
      };
    });
    if (named.length > 0) yield pieceOf(named, file);
    lastName = named.at(-1)?.name ?? lastName;
  }
  if (TOTALS.test(lastName))
    throw new UserError(
      `The last row of ${file}, "${lastName}", looks like a spreadsheet's totals. Remove it, or move it up.`,
    );
}

function parse(text: string, delimiter: string): string[][] {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data;
}

/** What is not a number becomes NaN, which the caller reports. */
function valuesOf(cell: string): number | number[] {
  const text = cell.trim();
  if (text.startsWith('['))
    return text
      .slice(1, -1)
      .trim()
      .split(/[\s,]+/)
      .map(Number);
  return text === '' ? NaN : Number(text.replace(',', '.'));
}

function isNumeric(cell: string): boolean {
  return ![valuesOf(cell)].flat().some(Number.isNaN);
}

function layoutOf(lines: string[], file: string): Layout {
  const top = lines.slice(0, HEADER_WITHIN_ROWS);
  const numbersIn = (rows: string[][]): number => rows.flat().filter(isNumeric).length;
  const readings = DELIMITERS.map((delimiter) => ({
    delimiter,
    rows: top.map((line) => parse(line, delimiter).at(0) ?? []),
  }));
  // Decimal commas cut at commas also give numbers, but leave the other separator inside cells that are none.
  const { delimiter, rows } =
    greatest(readings, ({ rows }) => numbersIn(rows) ** 2 / rows.flat().length) ?? readings[0];

  // pandas leaves the heading of its index empty.
  const nameIn = (cells: string[]): number | undefined =>
    cells.length < 2
      ? undefined
      : (findColumn(cells, PATH_HEADERS) ?? (cells[0] === '' && cells[1] !== '' ? 0 : undefined));
  const header = rows.findIndex((cells) => nameIn(cells) !== undefined);
  if (header >= 0) {
    const [headings, body] = [rows[header], rows.slice(header + 1)];
    const hasNumbers = (column: number): boolean => body.some((cells) => isNumeric(cells.at(column) ?? ''));
    const features = range(headings.length).filter(
      (column) => mayBeFeature(headings[column]) && hasNumbers(column),
    );
    if (features.length === 0)
      throw new UserError(
        `${file} has no column of numbers besides its names and labels. Is it a table of features?`,
      );
    return { delimiter, skipped: header + 1, width: headings.length, name: nameIn(headings) ?? 0, features };
  }

  const first = rows.find((cells) => cells.length > 1) ?? [];
  if (first.length === 0 || isNumeric(first[0]) || !first.slice(1).every(isNumeric)) {
    throw new UserError(`${file} has no "path" column to name its rows. Add one, or rename it.`);
  }
  return {
    delimiter,
    skipped: rows.indexOf(first),
    width: first.length,
    name: 0,
    features: range(1, first.length),
  };
}
