import { isDeepStrictEqual } from 'node:util';
import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { plainName } from '../../domain/attributes/attribute';
import { plainNumbers } from '../../domain/values/numbers';
import { readTime } from '../../domain/values/time';
import { readDocument } from '../files/document';
import { gridsIn, twoColumns, type Grid } from './grid';
import { findColumn, findColumns, FOLDER_HEADINGS, PATH_HEADINGS } from './headings';

const NAME_HEADINGS = [...PATH_HEADINGS, 'video', 'clip', 'source file'];
/** What spreadsheets and R write for a number that is not known. */
const NOT_KNOWN = /^(|-|na|n\/a|#n\/a|#(div\/0|value|num|ref)!|nan|nat|null|none)$/i;
const DAY_OR_MONTH_FIRST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})\b/;
/** A leading zero, or more digits than a double holds. */
const CODE = /^[-+]?(0\d|\d{16,}$)/;

export async function readMetadataGrids(file: string): Promise<Grid[]> {
  const document = await readDocument(file);
  const isWide = (row: string[]): boolean => row.filter((cell) => cell.trim()).length > 1;
  const headed = gridsIn(document, (row) => isWide(row) && findColumn(row, NAME_HEADINGS) !== undefined);
  // With no heading that is known, only the top row can be told to be the header.
  const grids = headed.length > 0 ? headed : gridsIn(document, (row, place) => place === 0 && isWide(row));
  if (grids.length === 0)
    throw new UserError(`${file} has no header row. It needs a column of file names, and at least one more.`);
  return grids.map((grid) => {
    const headings = grid.headings.map((heading) => heading.normalize('NFC'));
    const plain = headings.map(plainName);
    const twice = headings.find((heading, place) => heading && plain.indexOf(plain[place]) < place);
    if (twice) throw twoColumns(file, twice);
    return { ...grid, headings };
  });
}

export function isFileName(cell: string): boolean {
  return /\.\p{L}\w{1,3}(#t=.*)?$/u.test(cell);
}

/** The ways in which a sheet may name its files, as the columns of a path, the likeliest first. */
export function namingsOf({ headings, rows }: Grid): number[][] {
  const headed = (wanted: string[]): number[] =>
    wanted.flatMap((heading) => findColumns(headings, [heading]));
  const likely = [
    ...headed(NAME_HEADINGS),
    ...range(headings.length).filter((place) => rows.some((row) => isFileName(row[place] ?? ''))),
  ];
  const names = [...new Set(likely.length > 0 ? likely : headings.keys())];
  const folders = headed(FOLDER_HEADINGS);
  return names.flatMap((name) => [
    [name],
    ...folders.flatMap((folder) => (folder === name ? [] : [[folder, name]])),
  ]);
}

/** A column's cells as numbers or as times, if they all are. NaN is for a cell that has none. */
export function typedCells(
  cells: string[],
): { kind: 'number' | 'time'; values: Map<string, number> } | undefined {
  const known = [...new Set(cells)].filter((cell) => !NOT_KNOWN.test(cell));
  if (known.length === 0) return undefined;
  const numbers = plainNumbers(known);
  const areNumbers = Array.isArray(numbers) && !numbers.some((number) => CODE.test(number));
  const values = areNumbers ? numbers.map(Number) : readTimes(known);
  if (!values) return undefined;
  return {
    kind: areNumbers ? 'number' : 'time',
    values: new Map(known.map((cell, place) => [cell, values[place]])),
  };
}

/** The day and the month may come before the year, if the column shows which is which. With points, the day is first. */
function readTimes(cells: string[]): number[] | undefined {
  const readAll = (order: string): number[] | undefined => {
    const times: number[] = [];
    for (const cell of cells) {
      const span = readTime(cell.replace(DAY_OR_MONTH_FIRST, order));
      if (!span || /^\d+([.,]\d+)?$/.test(cell)) return undefined;
      times.push(span[0]);
    }
    return times;
  };
  const dayFirst = readAll('$4-$3-$1');
  const isInDoubt = cells.some((cell) => /^\d\d?[-/]/.test(cell));
  const monthFirst = isInDoubt ? readAll('$4-$1-$3') : undefined;
  return dayFirst && monthFirst && !isDeepStrictEqual(dayFirst, monthFirst)
    ? undefined
    : (dayFirst ?? monthFirst);
}
