// The rows of a table of labels, from whatever kind of file, before anything is known of their meaning.
import { max } from 'd3-array';
import { z } from 'zod';
import { someOf } from '../../common/messages/words';
import type { ReadingChoices } from '../../domain/labels/reading';
import type { Answers, Hints } from '../answers/answers';
import { areRegions } from '../boxes/label-studio-regions';
import { filledLines, type Document, type ParsedDocument } from '../files/document';
import { gridOf, sheetWith, TOP_ROWS, type Grid, type Sheet } from '../tables/grid';
import { findColumn } from '../tables/headings';
import { mayHoldBoxes, unfolded } from './box-cells';
import { choicesIn, NO_CHOICES } from './choices';
import { columnsOf, sampleOf } from './columns';
import { CLASS_HEADINGS, NAME_HEADINGS, namesImage } from './headings';
import { headingsOfBoxes } from './headless-boxes';

export interface LabelGrid extends Grid, Pick<Answers, 'unused' | 'warnings'> {
  /** For people, such as "Label Studio JSON". */
  format: string;
  /** It came as JSON, where no annotator is none and not an empty one. */
  isJson?: boolean;
  /** The rows of a labeling tool's that someone has submitted. If one is empty, they have found nothing. */
  submitted?: Set<string[]>;
  /** The column whose boxes have been given rows of their own. */
  boxCells?: number;
}

/** Of a workbook, the sheets with the usual headings, or else those whose columns are clear. */
export function labelGridsIn(file: ParsedDocument, hints: Hints): LabelGrid[] {
  if (file.json) return gridOfJson(file.json);
  const sheets = file.worksheets ?? [sheetOfText(file, hints)];
  const grids = sheets.map((sheet) => {
    const header = headerIn(sheet.slice(0, TOP_ROWS), hints);
    if (header === undefined) return undefined;
    const grid = withBoxRows({
      ...gridOf(sheet, header, file.name),
      format: header < 0 ? 'a list' : 'a table',
    });
    return header < 0 && grid.boxCells === undefined ? withHeadings(grid) : grid;
  });
  const read = sheetsOfLabels(
    grids.filter((grid) => grid !== undefined),
    file.name,
    hints,
  );
  const unused = sheets.flatMap((sheet, place) =>
    sheet.some(filledIn) && !read.some((grid) => grid === grids[place])
      ? { what: `sheet ${place + 1}`, reason: 'It has no clear columns of images and labels.' }
      : [],
  );
  return read.map((grid, place) => (place === 0 ? { ...grid, unused } : grid));
}

function sheetsOfLabels(grids: LabelGrid[], file: string, hints: Hints): LabelGrid[] {
  if (grids.length < 2) return grids;
  const headed = grids.filter(({ headings }) => isWholeHeader(headings, hints));
  if (headed.length > 0) return headed;
  const clear = grids.filter((grid) => {
    const { name, classes } = columnsOf(grid, file, { classes: hints.classes });
    return name !== undefined && classes.length > 0;
  });
  return clear.length > 0 ? clear : grids.slice(0, 1);
}

function withBoxRows(grid: LabelGrid): LabelGrid {
  return { ...grid, ...unfolded(grid) };
}

/** Of a list with no header, if it has boxes. */
function withHeadings(grid: LabelGrid): LabelGrid {
  const isNoTitle = (row: string[]): boolean => filledIn(row) > 1 || row.some(namesImage);
  const { headings, isSure } =
    headingsOfBoxes({ ...grid, rows: sampleOf(grid.rows).filter(isNoTitle) }) ?? {};
  if (!headings) return grid;
  const titles = someOf(
    headings.map((heading) => heading || '(none)'),
    12,
  );
  const warning = `It has no header, so its columns were taken for ${titles}. If that is wrong, add one.`;
  return { ...grid, headings, rows: grid.rows.filter(isNoTitle), warnings: isSure ? [] : [warning] };
}

function sheetOfText(file: Document, choices: ReadingChoices): Sheet {
  return (
    sheetWith(file, (row) => isWholeHeader(row, choices)) ??
    sheetWith(file, isOfImage) ??
    listedRows(file) ??
    sheetWith(file, (row) => filledIn(row) > 1) ??
    []
  );
}

function isWholeHeader(row: string[], { pathColumn, labelColumn }: ReadingChoices): boolean {
  const has = (chosen: string | undefined, usual: string[]): boolean =>
    findColumn(row, chosen === undefined ? usual : [chosen]) !== undefined;
  return has(pathColumn, NAME_HEADINGS) && has(labelColumn, CLASS_HEADINGS) && !row.some(namesImage);
}

function hasNames(header: string[]): boolean {
  return findColumn(header, NAME_HEADINGS) !== undefined;
}

function isOfImage(row: string[]): boolean {
  return row.length > 1 && row.some(namesImage);
}

function filledIn(row: string[]): number {
  return row.filter((cell) => cell.trim()).length;
}

/** The header's place, or -1 if the table starts without one. */
function headerIn(top: Sheet, choices: ReadingChoices): number | undefined {
  const [whole, first] = [top.findIndex((row) => isWholeHeader(row, choices)), top.findIndex(isOfImage)];
  if (whole >= 0 && (first < 0 || whole < first || filledIn(top[first]) < 2)) return whole;
  if (first >= 0) {
    const last = top.findLastIndex((row, place) => place < first && filledIn(row) > 1);
    // Units may stand between the header and the rows.
    const areUnits =
      last > 0 &&
      !hasNames(top[last]) &&
      hasNames(top[last - 1]) &&
      filledIn(top[last - 1]) > filledIn(top[last]);
    return areUnits ? last - 1 : last;
  }
  // Names with no extension tell nothing, so the header is the first row that is as wide as any.
  const width = max(top, filledIn) ?? 0;
  return width > 1 ? top.findIndex((row) => filledIn(row) >= Math.max(2, width - 1)) : undefined;
}

const NUMBER = /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/;
const NUMBER_OR_WORDS = /[-+]?\d[\d.e+-]*(?= |$)|\S+(?: (?![-+]?\d)\S+)*/g;

/** Lines such as `my pic.png 3`, as Caffe, Paddle and MMPreTrain have them. The class may come first. */
function listedRows(file: Document): Sheet | undefined {
  function cellsOf(words: string[]): string[] {
    const end = words.findIndex(namesImage) + 1;
    if (end === 0) return words;
    if (end === words.length && end > 1) return [words[0], words.slice(1).join(' ')];
    const [name, rest] = [words.slice(0, end).join(' '), words.slice(end)];
    const numbers = rest.filter((word) => NUMBER.test(word));
    if (numbers.length === rest.length) return [name, ...rest];
    // The name of a box's class may have spaces.
    return numbers.length < 4
      ? [name, rest.join(' ')]
      : [name, ...(rest.join(' ').match(NUMBER_OR_WORDS) ?? [])];
  }
  const rows = filledLines(file).map((line) =>
    cellsOf(line.split(/ +/)).map((cell) => cell.replace(/^"(.*)"$/, '$1')),
  );
  const first = rows.slice(0, TOP_ROWS).findIndex(isOfImage);
  // CelebA's header has no heading for the images.
  const header = first > 0 ? rows[first - 1] : [];
  if (header.length > 1 && header.length === rows[first].length - 1 && !header.some(namesImage))
    header.unshift('path');
  return first < 0 ? undefined : rows;
}

export const Fields = z.record(z.string(), z.unknown());
const Names = z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String));

/** JSON Lines, a list of objects, or one object that gives each image's name its class. */
function gridOfJson(values: unknown[]): LabelGrid[] {
  const objects = z.array(Fields).safeParse(values.flat()).data ?? [];
  const isMap = objects.length === 1 && Object.keys(objects[0]).some(namesImage);
  const records = isMap ? Object.entries(objects[0]).map(([path, label]) => ({ path, label })) : objects;
  const grid = withBoxRows(
    gridOfRecords(records, 'JSON', (name, value) => isNested(value) && mayHoldBoxes(name)),
  );
  if (!hasNames(grid.headings) && !grid.rows.at(0)?.some(namesImage)) return [];
  return [grid.headings.includes('annotator') ? { ...grid, format: 'Label Studio JSON-MIN' } : grid];
}

/** Anything but a plain value, or the names of some classes. */
function isNested(value: unknown): boolean {
  if (!Array.isArray(value)) return typeof value === 'object' && value !== null && !choicesIn(value);
  return value.length > 0 && !value.some((part) => typeof part === 'string') && !choicesIn(value);
}

/** The values that it `keeps` stay JSON. */
export function gridOfRecords(
  records: Record<string, unknown>[],
  format: string,
  keeps?: (name: string, value: unknown) => boolean,
): LabelGrid {
  const headings = new Set<string>();
  for (const record of records) for (const name in record) headings.add(name);
  const rows = records.map((record) =>
    [...headings].map((name) =>
      keeps?.(name, record[name]) ? JSON.stringify(record[name]) : cellOf(record[name]),
    ),
  );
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
