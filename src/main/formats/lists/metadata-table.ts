import { isDeepStrictEqual } from 'node:util';
import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { plainName } from '../../domain/attributes/attribute';
import { readNumbers } from '../../domain/values/amounts';
import { readTime } from '../../domain/values/time';
import { FOLDER_HEADINGS } from '../label-tables/headings';
import { PATH_HEADERS } from '../tables/path-headers';
import { sheetsOf } from '../tables/sheets';
import { findColumn, twoColumns, filledRows, type Heading, placesOf } from '../tables/table';
import { readDocument } from '../text/text';

export interface MetadataSheet {
  headings: string[];
  rows: string[][];
}

const NAME_HEADINGS = [...PATH_HEADERS, 'video', 'clip', 'source file'];
/** What spreadsheets and R write for a number that is not known. */
const NOT_KNOWN = /^(|-|na|n\/a|#n\/a|#(div\/0|value|num|ref)!|nan|nat|null|none)$/i;
const DAY_OR_MONTH_FIRST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})\b/;

/** Each sheet that has a header, with its cells trimmed. */
export async function readMetadataSheets(file: string): Promise<MetadataSheet[]> {
  const document = await readDocument(file);
  const isWide = (row: string[]): boolean => row.filter((cell) => cell.trim()).length > 1;
  const namesFiles = (row: string[]): boolean => isWide(row) && findColumn(row, NAME_HEADINGS) !== undefined;
  // With no heading that is known, only the top row can be told to be the header.
  const isOnTop = (row: string[], place?: number): boolean => place === 0 && isWide(row);
  for (const isHeader of [namesFiles, isOnTop]) {
    const sheets = await sheetsOf(document, isHeader);
    if (sheets.length === 0) continue;
    return sheets.map((rows) => {
      const header = rows.findIndex(isHeader);
      const headings = rows[header].map((heading) => heading.trim().normalize('NFC'));
      const twice = headings.find(
        (heading, place) => heading && headings.map(plainName).indexOf(plainName(heading)) < place,
      );
      if (twice) throw twoColumns(file, twice);
      return { headings, rows: filledRows(file, rows, header).map(({ values }) => values) };
    });
  }
  throw new UserError(`${file} has no header row. It needs a column of file names, and at least one more.`);
}

export function isFileName(cell: string): boolean {
  return /\.\p{L}\w{1,3}(#t=.*)?$/u.test(cell);
}

/** The ways in which a sheet may name its files, as the columns of a path, the likeliest first. */
export function namingsOf({ headings, rows }: MetadataSheet): number[][] {
  const headed = (wanted: Heading[]): number[] => wanted.flatMap((heading) => placesOf(headings, [heading]));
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
  const numbers = readNumbers(known);
  const values = numbers ?? readTimes(known);
  return (
    values && {
      kind: numbers ? 'number' : 'time',
      values: new Map(known.map((cell, place) => [cell, values[place]])),
    }
  );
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
