import { createInterface } from 'node:readline';
import { range } from 'd3-array';
import Papa from 'papaparse';
import { chunksOfStream } from '../../common/collections/chunks';
import { UserError } from '../../common/messages/errors';
import { numberIn } from '../../domain/values/numbers';
import { streamText } from '../files/document';
import { separatorOf, tooManyCells, TOP_ROWS } from '../tables/grid';
import { findColumn, PATH_HEADINGS } from '../tables/headings';
import { mayBeFeature, pieceOf, ROWS_PER_PIECE, type FeaturePiece } from './piece';

interface FeatureColumns {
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
  const all = createInterface({ input: await streamText(file), crlfDelay: Infinity });
  let columns: FeatureColumns | undefined;
  let lastName = '';
  for await (const lines of chunksOfStream(all, ROWS_PER_PIECE)) {
    if (!columns) lines.splice(0, (columns = columnsOf(lines.slice(0, TOP_ROWS), file)).skipped);
    const { delimiter, width, name, features } = columns;
    const { data } = Papa.parse<string[]>(lines.join('\n'), { delimiter, skipEmptyLines: 'greedy' });
    const named = data.map((cells) => {
      if (cells.slice(width).some((cell) => cell.trim()))
        throw tooManyCells(`The row of "${cells[name]}" in ${file}`);
      return {
        name: cells.at(name)?.trim() ?? '',
        values: features.flatMap((column) => valuesOf(cells[column])),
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

/** What is not a number becomes NaN, which the caller reports. */
function valuesOf(cell = ''): number | number[] {
  const text = cell.trim();
  return text.startsWith('[')
    ? text
        .slice(1, -1)
        .trim()
        .split(/[\s,]+/)
        .map(numberIn)
    : numberIn(text);
}

function isNumeric(cell: string): boolean {
  return ![valuesOf(cell)].flat().some(Number.isNaN);
}

/** pandas leaves the heading of its index empty. */
function nameColumnIn(cells: string[]): number | undefined {
  return findColumn(cells, PATH_HEADINGS) ?? (cells[0] === '' && cells[1] ? 0 : undefined);
}

function columnsOf(top: string[], file: string): FeatureColumns {
  const isHeader = (cells: string[]): boolean => cells.length > 1 && nameColumnIn(cells) !== undefined;
  const isRow = ([name, ...rest]: string[]): boolean =>
    rest.length > 0 && !isNumeric(name) && rest.every(isNumeric);
  const delimiter = separatorOf(top, isHeader) ?? separatorOf(top, isRow) ?? ',';
  const rows = top.map((line) => Papa.parse<string[]>(line, { delimiter }).data.at(0) ?? []);

  const header = rows.findIndex(isHeader);
  if (header < 0) {
    const first = rows.find(({ length }) => length > 1) ?? [];
    if (!isRow(first))
      throw new UserError(`${file} has no "path" column to name its rows. Add one, or rename it.`);
    const width = first.length;
    return { delimiter, skipped: rows.indexOf(first), width, name: 0, features: range(1, width) };
  }
  const [headings, ...body] = rows.slice(header);
  const features = range(headings.length).filter(
    (column) => mayBeFeature(headings[column]) && body.some((cells) => isNumeric(cells[column])),
  );
  if (features.length === 0)
    throw new UserError(
      `${file} has no column of numbers besides its names and labels. Is it a table of features?`,
    );
  return {
    delimiter,
    skipped: header + 1,
    width: headings.length,
    name: nameColumnIn(headings) ?? 0,
    features,
  };
}
