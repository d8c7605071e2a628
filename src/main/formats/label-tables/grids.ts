// The rows of a table of labels, from whatever kind of file, before anything is known of their meaning.
import { greatest, max } from 'd3-array';
import { z } from 'zod';
import type { ReadingChoices } from '../../domain/labels/reading';
import {
  delimiterOf,
  DELIMITERS,
  firstRows,
  HEADER_WITHIN_ROWS,
  parseSheet,
  type Sheet,
} from '../tables/sheets';
import { filledRows, findColumn, type Heading } from '../tables/table';
import { areRegions } from './box-rows';
import { choicesIn, NO_CHOICES } from './choices';
import { CLASS_HEADINGS, NAME_HEADINGS, namesImage } from './headings';

export interface Grid {
  /** For people, such as "Label Studio JSON". */
  format: string;
  /** They are empty if it has no header. */
  headings: string[];
  rows: string[][];
  /** It came as JSON, where no annotator is none and not an empty one. */
  isJson?: boolean;
  /** For each row of a labeling tool's, whether someone has submitted it. If it is empty, they have found nothing. */
  submitted?: boolean[];
}

/** A worksheet has none if no image is named in it. */
export function gridOfSheet(sheet: Sheet, file: string, choices: ReadingChoices): Grid | undefined {
  const top = sheet.slice(0, HEADER_WITHIN_ROWS);
  const header = headerIn(top, choices);
  if (header === undefined) return undefined;
  const rows = filledRows(file, sheet, header).map(({ values }) => values);
  const headings =
    sheet[header]?.map((heading) => heading.trim()) ??
    Array<string>(max(rows, ({ length }) => length) ?? 0).fill('');
  return { format: header < 0 ? 'a list' : 'a table', headings, rows };
}

export function gridOfText(text: string, file: string, choices: ReadingChoices): Grid | undefined {
  const namesImages = (delimiter: string): number =>
    firstRows(text, delimiter).filter((row) => row.length > 1 && row.some(namesImage)).length;
  const hasHeader = (delimiter: string): boolean =>
    headerIn(firstRows(text, delimiter), choices) !== undefined;
  const delimiter =
    delimiterOf(text, (row) => isWholeHeader(row, choices)) ??
    // A comma is the likeliest to be part of a value.
    greatest(DELIMITERS.toReversed().filter(hasHeader), namesImages);
  const listed = delimiter && delimiter !== ',' ? undefined : listedRows(text);
  const isList = listed && (!delimiter || namesImages(delimiter) === 0);
  const sheet = isList ? listed : delimiter && parseSheet(text, delimiter, file);
  return sheet ? gridOfSheet(sheet, file, choices) : undefined;
}

export function isWholeHeader(row: string[], { pathColumn, labelColumn }: ReadingChoices): boolean {
  const has = (chosen: string | undefined, usual: Heading[]): boolean =>
    findColumn(row, chosen === undefined ? usual : [chosen]) !== undefined;
  return has(pathColumn, NAME_HEADINGS) && has(labelColumn, CLASS_HEADINGS) && !row.some(namesImage);
}

/** The header's place, or -1 if the table starts without one. */
function headerIn(top: Sheet, choices: ReadingChoices): number | undefined {
  const whole = top.findIndex((row) => isWholeHeader(row, choices));
  const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;
  const first = top.findIndex((row) => row.length > 1 && row.some(namesImage));
  if (whole >= 0 && (first < 0 || whole < first || filled(top[first]) < 2)) return whole;
  if (first >= 0) return top.findLastIndex((row, place) => place < first && filled(row) > 1);
  // Names with no extension tell nothing, so the header is the first row that is as wide as any.
  const width = max(top, filled) ?? 0;
  return width > 1 ? top.findIndex((row) => filled(row) >= Math.max(2, width - 1)) : undefined;
}

/** Lines such as `my pic.png 3`, as Caffe, Paddle and MMPreTrain have them. The class may come first. */
function listedRows(text: string): Sheet | undefined {
  const rows = text.split('\n').flatMap((line) => {
    const words = line.trim().split(/ +/);
    const end = words.findIndex(namesImage) + 1;
    if (end === 0) return line.trim() ? [words] : [];
    if (end === words.length && end > 1) return [[words[0], words.slice(1).join(' ')]];
    const rest = words.slice(end);
    return [
      [
        words.slice(0, end).join(' '),
        ...(rest.every((word) => /^\d+$/.test(word)) ? rest : [rest.join(' ')]),
      ],
    ];
  });
  const unquoted = rows.map((row) => row.map((cell) => cell.replace(/^"(.*)"$/, '$1')));
  return unquoted.slice(0, HEADER_WITHIN_ROWS).some((row) => row.length > 1 && row.some(namesImage))
    ? unquoted
    : undefined;
}

const Fields = z.record(z.string(), z.unknown());
const Scalar = z.union([z.string(), z.number(), z.boolean()]);
const Names = z.array(Scalar.transform(String));

/** JSON Lines, a list of objects, or one object that gives each image's name its class. */
export function gridOfJson(values: unknown[]): Grid | undefined {
  const { data: objects } = z.array(Fields).safeParse(values.flat());
  if (!objects) return undefined;
  const isMap = objects.length === 1 && Object.keys(objects[0]).some(namesImage);
  const records = isMap ? Object.entries(objects[0]).map(([path, label]) => ({ path, label })) : objects;
  const grid = gridOfRecords(records, 'JSON');
  if (findColumn(grid.headings, NAME_HEADINGS) === undefined && !grid.rows.at(0)?.some(namesImage))
    return undefined;
  return grid.headings.includes('annotator') ? { ...grid, format: 'Label Studio JSON-MIN' } : grid;
}

export function gridOfRecords(records: Record<string, unknown>[], format: string): Grid {
  const headings = new Set<string>();
  for (const record of records) for (const name in record) headings.add(name);
  const rows = records.map((record) => [...headings].map((name) => cellOf(record[name])));
  return { format, headings: [...headings], rows, isJson: true };
}

/** Several classes go into one cell as Label Studio's CSV has them. */
function cellOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (areRegions(value)) return JSON.stringify(value);
  if (Array.isArray(value) && value.length === 0) return NO_CHOICES;
  const choices = Names.safeParse([value].flat()).data ?? choicesIn(value) ?? [];
  return choices.length > 1 ? JSON.stringify({ choices }) : (choices.at(0) ?? '');
}
