// A row is a class's number and then a box, a box with key points, or an outline; then perhaps a confidence, and
// perhaps a track's id. Nothing in it says which, so the rows of a whole folder are looked at together.
import { max, pairs, range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { pointsOf, type LabeledObject, type Point } from '../../domain/labels/box';
import { boxAround, boxAt } from '../boxes/shapes';
import type { YoloNames } from './settings';

export interface Row {
  /** From 1. */
  line: number;
  number: number;
  values: number[];
}

export interface Layout {
  hasTracks: boolean;
  /** How many of a row's values are key points. */
  keyValues: number;
}

const ROW = /^\d+(\.0+)?(\s+-?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?){4,}$/i;
const BOX_VALUES = 4;
/** A share may pass the image's edge, as a turned box does, but not by this much. */
const LARGEST_SHARE = 1.5;
/** Of a key point: not marked, hidden or seen. */
const VISIBILITIES = [0, 1, 2];
const ROWS_TRIED = 50;
/** Key points may lie a little outside their box, and a few far outside. */
const POSE = { leeway: 0.02, growth: 1.2, shareWithin: 0.8 };
/** So many points do not form an outline by chance. */
const SURE_CORNERS = 8;
/** Nor do so many outlines meet the image's edge at the same points. */
const SURE_REPEATS = 4;

/** Undefined for a line that is no row. */
export function rowIn(text: string, line: number): Row | undefined {
  if (!ROW.test(text)) return undefined;
  const [number, ...values] = text.replaceAll(',', '.').split(/\s+/).map(Number);
  return { line, number, values };
}

/** `files` are those of one `folder`, each as its rows. */
export function layoutOf(
  files: Row[][],
  folder: string,
  settings: YoloNames | undefined,
  arePredicted: boolean,
): Layout {
  const rows = files.flatMap((own) => own.map(({ values }) => values));
  const keyValues = settings?.keyValues ?? markedKeyValues(rows);
  const boxValues = BOX_VALUES + (keyValues ?? 0);
  const filled = files.filter((own) => own.length > 0);
  const tracked = filled.filter((own) => endInIds(own, boxValues));
  // An outline ends in 1 too where it meets the image's edge, but not in every file.
  const mayBeOutlines =
    !arePredicted &&
    keyValues === undefined &&
    filled.length < SURE_REPEATS &&
    rows.some(({ length }) => length > 6 && length % 2 === 0);
  const hasTracks =
    tracked.some((own) => own.some(({ values }) => values[values.length - 1] > 1)) ||
    (tracked.length > 0 && tracked.length === filled.length && !mayBeOutlines);
  if (keyValues !== undefined) return { hasTracks, keyValues };

  const bare = filled.flatMap((own) =>
    withoutIds(own, { hasTracks, keyValues: 0 }).map(({ values }) => values),
  );
  const guess = likelyKeyValues(bare);
  if (guess === undefined) return { hasTracks, keyValues: 0 };
  const outlines = bare.slice(0, ROWS_TRIED).map((values) => pointsOf(values.slice(0, values.length & ~1)));
  if (outlines.filter(crossesItself).length > outlines.length / 2) return { hasTracks, keyValues: guess };
  // Ultralytics needs `kpt_shape` for key points, so settings without it are for outlines.
  if (settings?.isOfSettings || outlines[0].length >= SURE_CORNERS || outlines.every(isParallelogram))
    return { hasTracks, keyValues: 0 };
  throw new UserError(
    `The rows in ${folder} could be outlines, or boxes with key points. Put the dataset's data.yaml beside them, which has kpt_shape if they are key points.`,
  );
}

/** A tracker writes ids for all the objects of a frame, or for none. */
function endInIds(rows: Row[], boxValues: number): boolean {
  const ids = rows.map(({ values }) => (values.length > boxValues ? values[values.length - 1] : NaN));
  return ids.every((id) => Number.isInteger(id) && id >= 0) && new Set(ids).size === ids.length;
}

function withoutIds(rows: Row[], { hasTracks, keyValues }: Layout): Row[] {
  return hasTracks && endInIds(rows, BOX_VALUES + keyValues)
    ? rows.map((row) => ({ ...row, values: row.values.slice(0, -1) }))
    : rows;
}

/** Undefined unless the rows are equally long, as those with key points are. */
function valuesAfterBox(rows: number[][]): number | undefined {
  const length = rows.at(0)?.length ?? 0;
  return length > BOX_VALUES + 1 && rows.every((row) => row.length === length)
    ? length - BOX_VALUES
    : undefined;
}

/** People's key points come with whole numbers for how well each is seen. */
function markedKeyValues(rows: number[][]): number | undefined {
  const after = valuesAfterBox(rows);
  if (after === undefined || after % 3 !== 0) return undefined;
  const places = range(BOX_VALUES + 2, BOX_VALUES + after, 3);
  const marks = rows.flatMap((row) => places.map((place) => row[place]));
  const isSure = marks.includes(2) || marks.length >= SURE_REPEATS;
  return isSure && marks.every((mark) => VISIBILITIES.includes(mark)) ? after : undefined;
}

/** How many values would be key points within a box that lies in the image, with or without a confidence after them. */
function likelyKeyValues(rows: number[][]): number | undefined {
  const after = valuesAfterBox(rows);
  if (after === undefined) return undefined;
  const tried = rows.slice(0, ROWS_TRIED);
  const isInImage = ([x, y, width, height]: number[]): boolean =>
    Math.max(Math.abs(x - 0.5) + width / 2, Math.abs(y - 0.5) + height / 2) <= 0.5 + POSE.leeway;
  function areWithin(length: number, step: number): boolean {
    const within = tried.flatMap(([x, y, width, height, ...rest]) =>
      range(0, length, step).flatMap((at) => {
        const isUnseen = (rest[at] === 0 && rest[at + 1] === 0) || (step === 3 && rest[at + 2] < 0.5);
        const distance = 2 * Math.max(Math.abs(rest[at] - x) / width, Math.abs(rest[at + 1] - y) / height);
        return isUnseen ? [] : distance <= POSE.growth;
      }),
    );
    return within.length > 0 && within.filter(Boolean).length >= POSE.shareWithin * within.length;
  }
  if (!tried.every(isInImage)) return undefined;
  return [after, after - 1].find((length) =>
    [3, 2].some((step) => length % step === 0 && areWithin(length, step)),
  );
}

function crossesItself(points: Point[]): boolean {
  const sideOf = ([a, b]: Point[], [x, y]: Point): number =>
    Math.sign((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
  const parts = (one: Point[], other: Point[]): boolean => sideOf(one, other[0]) * sideOf(one, other[1]) < 0;
  const edges = pairs([...points, points[0]]);
  return edges.some((one) => edges.some((other) => parts(one, other) && parts(other, one)));
}

/** As a turned box is, in shares of an image of any shape. */
function isParallelogram(points: Point[]): boolean {
  const [a, b, c, d] = points;
  return (
    points.length === 4 && [0, 1].every((axis) => Math.abs(a[axis] + c[axis] - b[axis] - d[axis]) < 0.005)
  );
}

/** The objects of one `file`, or why they cannot all be read. Only a detector's have scores. */
export function objectsOf(
  rows: Row[],
  file: string,
  layout: Layout,
  settings?: YoloNames,
): { objects: LabeledObject[]; unread?: string } {
  const objects: LabeledObject[] = [];
  for (const { line, number, values } of withoutIds(rows, layout)) {
    const name = settings ? settings.names[number] : String(number);
    if (!name)
      throw new UserError(
        `Line ${line} of ${file} has class ${number}, which the list of names lacks. Add it there.`,
      );
    const object = objectOf(name, values, layout);
    if (typeof object === 'string') return { objects: [], unread: `Line ${line} of ${file} ${object}` };
    objects.push(object);
  }
  return { objects };
}

function objectOf(name: string, all: number[], { keyValues }: Layout): LabeledObject | string {
  const hasKeyPoints = keyValues > 0 && all.length > BOX_VALUES + 1;
  const values = hasKeyPoints ? all.toSpliced(BOX_VALUES, keyValues) : all.slice();
  if (hasKeyPoints && ![0, 1].includes(all.length - BOX_VALUES - keyValues))
    return `does not have the ${keyValues} numbers for key points that it should. Mend it, or kpt_shape.`;
  const score = values.length % 2 === 1 ? values.pop() : undefined;
  if ((max(values) ?? 0) > LARGEST_SHARE)
    return "has numbers that are no shares of the image. Divide pixels by the image's sides.";
  if (score !== undefined && (score < 0 || score > 1))
    return "ends in a number that is no confidence and no track's id. Give a turned box as its four corners.";
  if (values.length > BOX_VALUES) return { ...boxAround(name, [values]), score };
  return { ...boxAbout(name, values), score };
}

/** YOLO gives a box by its middle. */
export function boxAbout(name: string, [x, y, width, height]: number[]): LabeledObject {
  return boxAt(name, [x - width / 2, y - height / 2, width, height]);
}
