// Which columns of a grid name the images and give their classes: by the owner's choice, by heading, or by content.
import { range } from 'd3-array';
import { kindByName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { framePath, numberedFrameName } from '../../domain/items/frame';
import type { Hints } from '../answers/answers';
import { areRegions } from '../boxes/label-studio-regions';
import { twoColumns, type Grid } from '../tables/grid';
import { findColumn, findColumns, FOLDER_HEADINGS, KEY_FIELD, plainHeading } from '../tables/headings';
import { choicesInCell, jsonCell } from './choices';
import { areFlags, flagIn } from './flags';
import { geometryOf, varyingWithinImages, type BoxColumns } from './geometry';
import {
  ANNOTATOR_HEADINGS,
  BOX_CLASS_HEADINGS,
  CLASS_HEADINGS,
  KEY_HEADINGS,
  mostly,
  NAME_HEADINGS,
  namesImage,
  NEVER_A_CLASS,
  SCORE_HEADINGS,
  SPLIT,
} from './headings';

export interface LabelColumns {
  /** Undefined where that is unsure. */
  name: number | undefined;
  /** It goes before the name. */
  folder?: number;
  /** Where the name is a clip's, that of the frame's number. */
  frame?: number;
  /** That column has the frame's time in seconds instead. */
  isTimed?: boolean;
  /** The one that a table of boxes is about, if it names none. */
  image?: string;
  /** Several have a flag for each class. There are none where that is unsure. */
  classes: number[];
  /** They were taken only for want of any other. */
  isGuess?: boolean;
  /** Those that might have been meant instead. */
  rivals: number[];
  /** The others that could hold labels, unless the owner has chosen. */
  spare: number[];
  box?: BoxColumns;
  score?: number;
  /** Of geometry other than the box. */
  shapes: number[];
}

/** Some rows from all through a grid. A column's `values` are its cells among them that are not empty. */
type Sample = Grid & { file: string; values: string[][] };

const ROWS_LOOKED_AT = 2000;
/** A fraction, a date or a time. */
const MEASUREMENT =
  /^(-?\d*[.,]\d*[1-9]\d*(e-?\d+)?$|\d{4}[-:/]\d\d[-:/]\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)/;
const WHOLE_NUMBER = /^-?\d+([.,]0)?$/;
const FRAME_HEADINGS = [
  'frame',
  'frame number',
  'frame index',
  'frame idx',
  'frame id',
  'frame no',
  'video frame',
];
const TIME_HEADINGS = ['seconds', 'time s', 'time sec', 'time seconds', 'time', 't', 'timestamp'];
const SECONDS = /^\d{1,4}([.,]\d+)?$/;
/** Beside boxes. Tried on plain headings. */
const NO_CLASS_OF_A_BOX = /source|pose|truncated|occluded|difficult|^(box)?is[a-z]|id$|format|mode/;

export function sampleOf(rows: string[][]): string[][] {
  return rows.filter((_, place) => place % Math.ceil(rows.length / ROWS_LOOKED_AT) === 0);
}

export function columnsOf(grid: Grid, file: string, hints: Hints): LabelColumns {
  const { headings } = grid;
  // A row of totals or of units says nothing of its columns.
  const all = sampleOf(grid.rows);
  const ofImages = all.filter((row) => row.some(namesImage));
  const rows = 2 * ofImages.length > all.length ? ofImages : all;
  const values = headings.map((_, column) => rows.flatMap((row) => row[column] || []));
  const sample = { file, headings, rows, values };
  const { box, others: shapes } = geometryOf(sample);
  const score = box && findColumn(headings, SCORE_HEADINGS);
  const free = range(headings.length).filter(
    (column) => ![...(box?.columns ?? []), ...shapes, score].includes(column),
  );
  const names = namesAmong(sample, free, hints, box !== undefined);
  // Several people's rows about one image differ in much else.
  const isOfOnePerson = findColumn(headings, [...ANNOTATOR_HEADINGS, 'annotation id']) === undefined;
  const unnamed =
    !box && isOfOnePerson && names.name !== undefined
      ? varyingWithinImages(grid.rows.slice(0, ROWS_LOOKED_AT), free, (row) => pathIn(row, names))
      : [];
  const found = { ...names, box, score, shapes: [...shapes, ...unnamed] };
  if (hints.labelColumn)
    return { ...found, classes: [chosen(sample, hints.labelColumn)], rivals: [], spare: [] };
  const taken = [names.name, names.folder, names.frame, findColumn(headings, KEY_HEADINGS), ...unnamed];
  const others = free.filter((column) => !taken.includes(column));
  const possible = others.filter(
    (column) => mayHoldClasses(sample, column) && (!box || mayNameBoxes(sample, column)),
  );
  const labels = box ? classOfBoxes(sample, others, possible) : classColumns(sample, others, possible, hints);
  const spare = possible.filter(
    (column) => !labels.classes.includes(column) && !numbersClasses(sample, column, labels.classes),
  );
  return { ...found, ...labels, spare };
}

export function pathIn(row: string[], { name = 0, folder, frame, isTimed, image }: NameColumns): string {
  const path =
    folder !== undefined && row[folder] && row[name] ? `${row[folder]}/${row[name]}` : (row[name] ?? '');
  if (image !== undefined || frame === undefined || !row[frame]) return image ?? path;
  return isTimed
    ? framePath({ clip: path, time: 1000 * Number(row[frame].replace(',', '.')) })
    : numberedFrameName(path, parseInt(row[frame]));
}

export function describeNames(grid: Grid, { name, folder, frame, isTimed, image }: LabelColumns): string {
  if (name === undefined) return `of the image ${image}`;
  const columns = `${folder === undefined ? 'column' : `columns ${quoted(grid, [folder])} and`} ${quoted(grid, [name])}`;
  return frame === undefined
    ? `images in ${columns}`
    : `clips in ${columns}, their ${isTimed ? 'seconds' : 'frames counted from 0'} in ${quoted(grid, [frame])}`;
}

export function quoted(grid: Grid, columns: number[]): string {
  const titles = columns.map((column) => `"${titleOf(grid, column)}"`);
  return someOf(titles, 8);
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

/** Of `among`, the one with the likeliest of these headings. With `unique`, which names it, there may not be two. */
function headed({ headings, file }: Sample, wanted: string[], among: number[], unique?: string) {
  const own = among.map((column) => headings[column]);
  const [first, second] = findColumns(own, wanted);
  if (unique && second !== undefined) throw twoColumns(file, unique);
  return among.at(first ?? among.length);
}

type NameColumns = Pick<LabelColumns, 'name' | 'folder' | 'frame' | 'isTimed' | 'image'>;

function namesAmong(sample: Sample, all: number[], { pathColumn }: Hints, hasBoxes: boolean): NameColumns {
  const name = pathColumn ? chosen(sample, pathColumn) : undefined;
  const ofImages = all.filter((column) => mostly(sample.values[column], namesImage));
  const mayBeClips = name === undefined ? (ofImages.length === 0 ? all : []) : [name];
  const clip = mayBeClips.find((column) =>
    mostly(sample.values[column], (value) => kindByName(value) === 'clip'),
  );
  const frame = headed(sample, FRAME_HEADINGS, all);
  if (clip !== undefined && frame !== undefined) return { name: clip, frame };
  const time = headed(sample, TIME_HEADINGS, all);
  if (
    clip !== undefined &&
    time !== undefined &&
    mostly(sample.values[time], (value) => SECONDS.test(value), 1)
  )
    return { name: clip, frame: time, isTimed: true };
  if (name !== undefined) return { name };
  if (ofImages.length > 0) return imageColumns(sample, all, ofImages);
  return hasBoxes ? namesBesideBoxes(sample, all) : { name: headed(sample, NAME_HEADINGS, all, 'path') };
}

/** A detector's `name` is that of the class. It may write a table for each image, under that image's name. */
function namesBesideBoxes(sample: Sample, all: number[]): NameColumns {
  const { headings, file } = sample;
  const ofClasses = all.filter((column) => findColumn([headings[column]], BOX_CLASS_HEADINGS) === 0);
  const rest = all.filter(
    (column) => headings[column] && sample.values[column].length > 0 && !ofClasses.includes(column),
  );
  const texts = ofClasses.filter(
    (column) => !mostly(sample.values[column], (value) => WHOLE_NUMBER.test(value)),
  );
  const name =
    headed(sample, NAME_HEADINGS, texts.length > 1 ? [...rest, ...texts] : rest, 'path') ??
    rest.find((column) => column === 0 && /id$/i.test(headings[column]));
  const stem = /([^/\\]+?)\.(csv|tsv|txt|jsonl?|xlsx)( in |$)/i.exec(file)?.[1];
  return { name, image: name === undefined && rest.length === 0 ? stem : undefined };
}

function imageColumns(sample: Sample, all: number[], ofImages: number[]): NameColumns {
  const name = ofImages.length === 1 ? ofImages[0] : headed(sample, NAME_HEADINGS, ofImages, 'path');
  if (name === undefined || sample.values[name].some((value) => /[\\/]/.test(value))) return { name };
  const rest = all.filter((column) => !ofImages.includes(column));
  return { name, folder: headed(sample, FOLDER_HEADINGS, rest) };
}

/** Such as `label_id` beside `label`, which says nothing more. */
function numbersClasses({ headings, rows }: Sample, column: number, classes: number[]): boolean {
  if (classes.length !== 1 || !/(id|idx|index|code|num(ber)?)$/i.test(headings[column])) return false;
  const kinds = (...own: number[]): number =>
    new Set(rows.map((row) => own.map((each) => row[each]).join('\n'))).size;
  return kinds(column, classes[0]) === kinds(column) && kinds(column) === kinds(classes[0]);
}

function mayNameBoxes({ headings, values }: Sample, column: number): boolean {
  const isNumeric = mostly(values[column], (value) => WHOLE_NUMBER.test(value));
  return !isNumeric && !NO_CLASS_OF_A_BOX.test(plainHeading(headings[column]));
}

/** A class's name is better than its number. */
function classOfBoxes(sample: Sample, others: number[], possible: number[]) {
  const named = headed(sample, BOX_CLASS_HEADINGS, others, 'label');
  if (named === undefined)
    return possible.length > 1
      ? { classes: [], rivals: possible }
      : { classes: possible, rivals: [], isGuess: true };
  const isNumber = mostly(sample.values[named], (value) => WHOLE_NUMBER.test(value));
  const names = BOX_CLASS_HEADINGS.filter((heading) => heading.endsWith('name'));
  return { classes: [(isNumber ? headed(sample, names, possible) : undefined) ?? named], rivals: [] };
}

function classColumns(
  sample: Sample,
  others: number[],
  possible: number[],
  { classes: known = [], task }: Hints,
) {
  const { headings, values, rows } = sample;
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
    return heading && !NEVER_A_CLASS.test(heading) && areFlags(values[column]);
  });
  const hotIn = rows.flatMap((row) => flags.filter((column) => flagIn(row[column]) === 'set').length || []);
  const unflagged = possible.filter((column) => !flags.includes(column));
  const areSigned = flags.every((column) => values[column].some((value) => flagIn(value) === 'minus'));
  const mayBeSeveral =
    hotIn.length > 0 && (task?.formats.prefersFlags(unflagged) ?? (unflagged.length === 0 || areSigned));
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
