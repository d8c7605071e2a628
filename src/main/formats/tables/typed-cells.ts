// A table's columns as numbers or times. How they are written is told from the whole column, or else from the whole table.
import { isDeepStrictEqual } from 'node:util';
import {
  isDoubtful,
  markShownBy,
  numberIn,
  plainNumber,
  type DecimalMark,
} from '../../domain/values/numbers';
import { readTime, writeTime } from '../../domain/values/time';
import { knownCellsOf, markFor, NOT_KNOWN } from './conventions';
import { altitudeIn, degreesIn, isCoordinate, referenceOf } from './degrees';
import type { Grid } from './grid';

/** A leading zero, or more digits than a double holds. */
const CODE = /^[-+]?(0\d|\d{16,}$)/;
const PLAIN_NUMBER = /^\d+([.,]\d+)?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?=$|[T ,]),?/;
const ORDERS = ['day first', 'month first'] as const;
type Order = (typeof ORDERS)[number];

/** A spreadsheet counts days from the end of 1899. These are the years from 1980 to 2059. */
const SERIAL = { first: 29_221, last: 58_440, ofUnixEpoch: 25_569 };
const DATE_HEADING = /(?<![a-z])(date|DATE)|Date|[Dd]atum|[Ff]echa/;
const TIME_HEADING = /timestamp|taken|captured|created|^(time|day|when|data)$/i;

const CELLS_JUDGED = 200;

export interface TypedCells {
  /** There is none unless all the cells are of one kind. */
  typed?: { kind: 'number' | 'time'; values: Map<string, number> };
  /** What they leave open, to follow the column's name. */
  doubt?: string;
}

type Reading = { kind: 'number' | 'time'; values?: number[]; doubt?: string } | undefined;

interface Column {
  heading: string;
  /** Those that are asked about, each once. */
  cells: string[];
  grid: Grid;
  /** The known cells of all rows, of this column and of each. */
  whole: () => string[];
  columns: () => string[][];
}

/** Reads some cells of the column with this heading. A cell that is not known gets no value. */
export function cellTyper(grid: Grid): (heading: string, cells: string[]) => TypedCells {
  const columns = knownCellsOf(grid);
  return (heading, all) => {
    const cells = [...new Set(all)].filter((cell) => !NOT_KNOWN.test(cell));
    if (cells.length === 0) return {};
    const whole = (): string[] => columns()[grid.headings.indexOf(heading)];
    const column = { heading, cells, grid, whole, columns };
    const { kind, values, doubt } =
      asSerialDates(column) ?? asNumbers(column) ?? asPlaces(column) ?? asTimes(column) ?? {};
    if (!kind || !values) return { doubt: doubt ?? strayAmong(cells) };
    return { typed: { kind, values: new Map(cells.map((cell, place) => [cell, values[place]])) }, doubt };
  };
}

/** One word among measurements keeps them all from being compared. Whole numbers beside words are likelier names. */
function strayAmong(cells: string[]): string | undefined {
  const some = cells.slice(0, CELLS_JUDGED);
  const isValue = (cell: string): boolean =>
    !Number.isNaN(numberIn(cell)) ||
    timeIn(cell, 'day first') !== undefined ||
    timeIn(cell, 'month first') !== undefined;
  const values = some.filter(isValue);
  if (values.length < 0.6 * some.length || values.every((cell) => /^\d+$/.test(cell))) return undefined;
  const stray = cells.find((cell) => !isValue(cell));
  return stray && `has "${stray}" among its numbers or times, so it stays text. Mend or empty that cell.`;
}

/** Undefined as soon as one cannot be read. */
function readEach<Value>(cells: string[], read: (cell: string) => Value | undefined): Value[] | undefined {
  const values: Value[] = [];
  for (const cell of cells) {
    const value = read(cell);
    if (value === undefined) return undefined;
    values.push(value);
  }
  return values;
}

function asNumbers({ heading, cells, grid, whole, columns }: Column): Reading {
  const readBy = (mark: DecimalMark): string[] | undefined =>
    readEach(cells, (cell) => plainNumber(cell, mark));
  const byPoint = readBy('.');
  const byComma = !byPoint || cells.some(isDoubtful) ? readBy(',') : undefined;
  // No place has thousands of degrees.
  if (byPoint && byComma && isCoordinate(heading)) return undefined;
  const shown = byPoint && byComma ? markShownBy(whole()) : byPoint ? '.' : ',';
  const { mark, doubt } = shown ? { mark: shown, doubt: undefined } : markFor(cells, grid, columns);
  const numbers = mark === '.' ? byPoint : byComma;
  if (!numbers || numbers.some((number) => CODE.test(number))) return undefined;
  return { kind: 'number', values: numbers.map(Number), doubt };
}

function asPlaces({ heading, cells, grid }: Column): Reading {
  const isOfCoordinates = isCoordinate(heading);
  const values = readEach(cells, (cell) =>
    /altitude|elevation/i.test(heading) ? altitudeIn(cell) : degreesIn(cell, isOfCoordinates),
  );
  const lacksSide =
    isOfCoordinates &&
    referenceOf(grid.headings, heading) === undefined &&
    cells.every((cell) => /^\d.*['"′″]$/.test(cell));
  const doubt = lacksSide
    ? 'has no N, S, E or W, so all its places were taken to be north or east. If they are not, add those letters.'
    : undefined;
  return values && { kind: 'number', values, doubt };
}

/** A date whose cell has lost its format is just a number, so only the heading tells. */
function asSerialDates({ heading, cells }: Column): Reading {
  const serial =
    DATE_HEADING.test(heading) || TIME_HEADING.test(heading)
      ? cells.find((cell) => serialTime(cell))
      : undefined;
  const values = serial && readEach(cells, (cell) => serialTime(cell) ?? timeIn(cell));
  if (!serial || !values) return undefined;
  const date = writeTime(values[cells.indexOf(serial)], 'day');
  const doubt = `has ${serial}, which was taken for a spreadsheet's number for ${date}. If it is no date, rename the column.`;
  return { kind: 'time', values, doubt: DATE_HEADING.test(heading) ? undefined : doubt };
}

function serialTime(cell: string): number | undefined {
  const days = PLAIN_NUMBER.test(cell) ? Number(cell.replace(',', '.')) : NaN;
  return days >= SERIAL.first && days <= SERIAL.last
    ? Math.round((days - SERIAL.ofUnixEpoch) * 86_400) * 1000
    : undefined;
}

function timeIn(cell: string, order?: Order): number | undefined {
  const date = order && YEAR_LAST.exec(cell);
  if (!date) return PLAIN_NUMBER.test(cell) ? undefined : readTime(cell)?.[0];
  const [written, one, , other, year] = date;
  // Two digits are a year of this century, as far as cameras go.
  const fields = [year.padStart(4, '20'), ...(order === 'day first' ? [other, one] : [one, other])];
  return readTime(fields.join('-') + cell.slice(written.length))?.[0];
}

/** For each order, the times if all cells can be read in it. With points, the day is first. */
function timesByOrder(cells: string[]): (number[] | undefined)[] {
  const mayBeMonthFirst = cells.some((cell) => /^\d\d?[-/]\d/.test(cell));
  return ORDERS.map((order) =>
    order === 'day first' || mayBeMonthFirst ? readEach(cells, (cell) => timeIn(cell, order)) : undefined,
  );
}

function orderShownBy(cells: string[]): Order | undefined {
  const [dayFirst, monthFirst] = timesByOrder(cells.filter((cell) => /^\d\d?[-/]\d\d?[-/]\d/.test(cell)));
  return !dayFirst?.length === !monthFirst?.length ? undefined : ORDERS[dayFirst ? 0 : 1];
}

function asTimes({ heading, cells, whole, columns }: Column): Reading {
  const short = cells.find((cell) => YEAR_LAST.exec(cell)?.[4].length === 2);
  // `1.2.10` could be a version, and `10-11-12` a code.
  if (short && !/[/:]/.test(short) && !DATE_HEADING.test(heading)) return undefined;
  let [dayFirst, monthFirst] = timesByOrder(cells);
  if (dayFirst && monthFirst && !isDeepStrictEqual(dayFirst, monthFirst)) {
    const own = orderShownBy(whole());
    const shown = new Set(own ? [own] : columns().flatMap((others) => orderShownBy(others) ?? []));
    const example = cells.find((_, place) => dayFirst?.[place] !== monthFirst?.[place]);
    const doubt = `has ${example}, and nothing shows whether the day or the month is first, so it stays text. Write its dates with the year first.`;
    if (shown.size !== 1) return { kind: 'time', doubt };
    if (shown.has('day first')) monthFirst = undefined;
    else dayFirst = undefined;
  }
  const values = dayFirst ?? monthFirst;
  const doubt =
    values && short && cells.every((cell) => readTime(`20${cell}`))
      ? `has ${short}, which was taken for ${writeTime(values[cells.indexOf(short)], 'day')}. If the year is first, write it with four digits.`
      : undefined;
  return values && { kind: 'time', values, doubt };
}
