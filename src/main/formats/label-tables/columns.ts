// Which columns of a grid name the images and give their classes: by the owner's choice, by heading, or by content.
import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import type { Hints } from '../answers/answers';
import { areRegions } from '../boxes/label-studio-regions';
import { twoColumns, type Grid } from '../tables/grid';
import { findColumn, findColumns, FOLDER_HEADINGS, KEY_FIELD, plainHeading } from '../tables/headings';
import { choicesInCell, jsonCell } from './choices';
import {
  ANNOTATOR_HEADINGS,
  CLASS_HEADINGS,
  KEY_HEADINGS,
  NAME_HEADINGS,
  namesImage,
  NEVER_A_CLASS,
} from './headings';

export interface LabelColumns {
  /** Undefined where that is unsure. */
  name: number | undefined;
  /** It goes before the name. */
  folder?: number;
  /** Several have a flag for each class. There are none where that is unsure. */
  classes: number[];
  /** Those that might have been meant instead. */
  rivals: number[];
}

/** Some rows from all through a grid. A column's `values` are its cells among them that are not empty. */
type Sample = Grid & { file: string; values: string[][] };

const ROWS_LOOKED_AT = 2000;
const MOST = 0.8;
const SPLIT = /^(train(ing)?|test(ing)?|val(id(ation)?)?)$/i;
/** A fraction, a date or a time. */
const MEASUREMENT =
  /^(-?\d*[.,]\d*[1-9]\d*(e-?\d+)?$|\d{4}[-:/]\d\d[-:/]\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)/;
export const HOT = /^(1([.,]0+)?|true|yes|x)$/i;
const COLD = /^(0([.,]0+)?|false|no)$/i;

export function columnsOf(grid: Grid, file: string, hints: Hints): LabelColumns {
  const { headings } = grid;
  const rows = grid.rows.filter((_, place) => place % Math.ceil(grid.rows.length / ROWS_LOOKED_AT) === 0);
  const values = headings.map((_, column) => rows.flatMap((row) => row[column] || []));
  const sample = { file, headings, rows, values };
  const { name, folder } = hints.pathColumn
    ? { name: chosen(sample, hints.pathColumn) }
    : nameColumns(sample);
  if (hints.labelColumn) return { name, folder, classes: [chosen(sample, hints.labelColumn)], rivals: [] };
  const taken = [name, folder, findColumn(headings, KEY_HEADINGS)];
  const others = range(headings.length).filter((column) => !taken.includes(column));
  return { name, folder, ...classColumns(sample, others, hints) };
}

export function pathIn(row: string[], { name = 0, folder }: LabelColumns): string {
  return folder !== undefined && row[folder] && row[name] ? `${row[folder]}/${row[name]}` : row[name];
}

/** The heading, or else the number, by which a column is shown and chosen. */
export function titleOf({ headings }: Grid, column: number): string {
  const isAlone = findColumns(headings, [headings[column]]).length === 1;
  return plainHeading(headings[column]) && isAlone ? headings[column] : String(column + 1);
}

function chosen(sample: Sample, title: string): number {
  const titles = sample.headings.map((_, column) => titleOf(sample, column));
  const column = titles.includes(title)
    ? titles.indexOf(title)
    : (findColumn(titles, [title]) ?? Number(title) - 1);
  if (column in titles) return column;
  throw new UserError(`${sample.file} has no column "${title}". Choose one of ${someOf(titles, 12)}.`);
}

function mostly<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.length > 0 && values.filter(test).length >= MOST * values.length;
}

/** Of `among`, the one with the likeliest of these headings. With `unique`, which names it, there may not be two. */
function headed({ headings, file }: Sample, wanted: string[], among: number[], unique?: string) {
  const own = among.map((column) => headings[column]);
  const [first, second] = findColumns(own, wanted);
  if (unique && second !== undefined) throw twoColumns(file, unique);
  return among.at(first ?? among.length);
}

function nameColumns(sample: Sample): Pick<LabelColumns, 'name' | 'folder'> {
  const all = range(sample.headings.length);
  const ofImages = all.filter((column) => mostly(sample.values[column], namesImage));
  if (ofImages.length === 0) return { name: headed(sample, NAME_HEADINGS, all, 'path') };
  const name = ofImages.length === 1 ? ofImages[0] : headed(sample, NAME_HEADINGS, ofImages, 'path');
  if (name === undefined || sample.values[name].some((value) => /[\\/]/.test(value))) return { name };
  const rest = all.filter((column) => !ofImages.includes(column));
  return { name, folder: headed(sample, FOLDER_HEADINGS, rest) };
}

function classColumns(sample: Sample, others: number[], { classes: known = [], task }: Hints) {
  const { headings, values, rows } = sample;
  const possible = others.filter((column) => mayHoldClasses(sample, column));
  // In Label Studio's own template the answer is "choice", and "label" is what the tasks came with.
  const isTemplate =
    findColumn(headings, [...ANNOTATOR_HEADINGS, 'annotation id']) !== undefined &&
    !headings.includes(KEY_FIELD);
  const named = headed(sample, isTemplate ? ['choice', ...CLASS_HEADINGS] : CLASS_HEADINGS, others, 'label');
  if (named !== undefined) {
    const own = new Set([...values[named], ...known]);
    const rivals = possible.filter(
      (column) =>
        mostly(values[column], (value) => own.has(value) && !/^\d+$/.test(value)) &&
        rows.some((row) => row[column] && row[column] !== row[named]),
    );
    return { classes: [named], rivals };
  }

  const flags = others.filter((column) => {
    const heading = plainHeading(headings[column]);
    const areFlags = values[column].every((value) => HOT.test(value) || COLD.test(value));
    return heading && !NEVER_A_CLASS.test(heading) && areFlags;
  });
  const hotIn = rows.flatMap((row) => flags.filter((column) => HOT.test(row[column])).length || []);
  const unflagged = possible.filter((column) => !flags.includes(column));
  const mayBeSeveral = hotIn.length > 0 && (task?.formats.prefersFlags(unflagged) ?? unflagged.length === 0);
  if (flags.length > 1 && (mayBeSeveral || mostly(hotIn, (hot) => hot === 1)))
    return { classes: flags, rivals: [] };

  const isKnown = (value: string): boolean =>
    (choicesInCell(value) ?? [value]).every((name) => known.includes(name));
  const familiar = possible.filter((column) => mostly(values[column], isKnown));
  const likely = familiar.length > 0 ? familiar : possible;
  return likely.length === 1 ? { classes: likely, rivals: [] } : { classes: [], rivals: possible };
}

function mayHoldClasses({ headings, values: all }: Sample, column: number): boolean {
  const [heading, values] = [plainHeading(headings[column]), all[column]];
  const isIndex =
    (headings.length > 2 || (!heading && headings.some(Boolean))) &&
    values.every((value, place) => Number(value) > Number(values[place - 1] ?? -1)) &&
    (!heading || values.length > 5);
  return (
    !NEVER_A_CLASS.test(heading) &&
    !isIndex &&
    !areRegions(jsonCell(values[0])) &&
    values.some((value) => !SPLIT.test(value)) &&
    !mostly(values, (value) => namesImage(value) || MEASUREMENT.test(value))
  );
}
