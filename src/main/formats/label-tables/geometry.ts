// Which columns of a table say where something is in an image. They never give classes or chances.
import { groups, max } from 'd3-array';
import { numberIn } from '../../domain/values/numbers';
import { NOT_KNOWN } from '../tables/conventions';
import type { Grid } from '../tables/grid';
import { plainHeading } from '../tables/headings';
import { mostly } from './headings';

/** What a box's numbers are. After a `corner` or a `centre` come the width and the height. */
export type Layout = 'corners' | 'corner' | 'centre' | 'outline';

export interface BoxColumns {
  columns: number[];
  /** Those that their headings allow. */
  layouts: Layout[];
}

export interface Geometry {
  box?: BoxColumns;
  /** Of points, masks and whatever else is no box that can be read. */
  others: number[];
}

/** The usual plain headings for each of the two axes. */
function onAxes(patterns: string): string[][] {
  const words = [
    { _: 'x', LINE: 'col', START: 'left', END: 'right', SIZE: 'w', LENGTH: 'width' },
    { _: 'y', LINE: 'row', START: 'top', END: 'bottom', SIZE: 'h', LENGTH: 'height' },
  ];
  return words.map((own: Record<string, string>) =>
    patterns.replace(/_|[A-Z]+/g, (word) => own[word]).split(' '),
  );
}
const LOW = onAxes(
  '_min min_ _0 _1 START _tl tl_ topleft_ _topleft upperleft_ _START START_ start_ _start ul_ minLINE LINEmin',
);
const HIGH = onAxes(
  '_max max_ _2 _1 END _br br_ bottomright_ _bottomright lowerright_ _END end_ _end lr_ maxLINE LINEmax',
);
const CENTRE = onAxes('_center center_ _centre centre_ c_ _c _mid mid_');
const SIZE = onAxes('boxSIZE boxLENGTH bboxSIZE bboxLENGTH SIZE LENGTH');
const [PLACE, THIRD, FOURTH] = ['_', '_3', '_4'].map(onAxes);

const BOXES: [Layout[], string[][]][] = [
  [['outline'], [...onAxes('_1'), ...onAxes('_2'), ...THIRD, ...FOURTH]],
  [['outline'], [...onAxes('_0'), ...onAxes('_1'), ...onAxes('_2'), ...THIRD]],
  [['corners'], [...LOW, ...HIGH]],
  [['corners'], [...PLACE, ...HIGH]],
  [['centre'], [...CENTRE, ...SIZE]],
  [['corner'], [...LOW, ...SIZE]],
  // ImageJ's measurements.
  [['corner'], [...onAxes('b_'), ...SIZE]],
  [
    ['corner', 'centre'],
    [...PLACE, ...SIZE],
  ],
];
/** Four numbers whose headings say only that they are a box. */
const ANY_LAYOUT: Layout[] = ['corners', 'corner', 'centre'];
const NUMBERED = /^(bounding|b)?box\d$/;
const UNIT = /(px|pixels?|norm(ali[sz]ed)?|rel(ative)?|abs)$/;
const POINT =
  /^((point|pixel|pos|position|center|centre|c)?[xy]|[xy](\d+|center|centre|min|max)|coordinate\d+|((bounding|b)?box|roi)([xywh\d]|left|top|right|bottom|width|height).*)$/;
const SHAPE =
  /^(encodedpixels|rle|maskrle|rlemask|masks?|segmentation|segments|polygons?|(key)?points|landmarks|contours?|(polygon)?wkt(pix)?|(bounding|b)?box(es)?|coord(inate)?s|annotations?)$/;
/** pandas adds `_x` and `_y` to the columns that two merged tables share. */
const MERGED = /label|class|target|id.$|width|height|score|prob|conf/;
/** Anything larger is on a map. */
const MOST_PIXELS = 200_000;
const MOST_LETTERS = 8;

/** `sample` has some rows from all through a table. */
export function geometryOf(sample: Grid): Geometry {
  const plain = sample.headings.map((heading) => plainHeading(heading).replace(UNIT, ''));
  // Among the letters of an alphabet, x and y are classes.
  if (plain.filter((heading) => /^[a-z]$/.test(heading)).length > MOST_LETTERS) return { others: [] };
  const cellsOf = (columns: number[]): string[] =>
    sample.rows
      .flatMap((row) => columns.map((column) => row[column] ?? ''))
      .filter((cell) => !NOT_KNOWN.test(cell));
  function arePlaces(columns: number[]): boolean {
    const cells = cellsOf(columns);
    const numbers = cells.map(numberIn).filter((number) => Math.abs(number) < MOST_PIXELS);
    // "left" and "top" may as well be tags.
    const areFlags =
      /^(left|x|y)$/.test(plain[columns[0]]) && numbers.every((number) => [-1, 0, 1].includes(number));
    return cells.length === 0 || (2 * numbers.length >= cells.length && !areFlags);
  }

  // scikit-image's regionprops, which have the row before the column.
  const ofRegions = [1, 0, 3, 2].map((place) => sample.headings.indexOf(`bbox-${place}`));
  const boxes: BoxColumns[] = ofRegions.includes(-1)
    ? boxesAmong(plain)
    : [{ columns: ofRegions, layouts: ['corners'] }];
  const box = boxes.find(({ columns }) => arePlaces(columns));
  const rest = [...plain.keys()].filter((column) => !box?.columns.includes(column));
  const points = pointsAmong(rest, sample.headings).filter(
    (column) => cellsOf([column]).length > 0 && arePlaces([column]),
  );
  const shapes = rest.filter(
    (column) => SHAPE.test(plainHeading(sample.headings[column])) && cellsOf([column]).some(isShape),
  );
  const isOnMap = points.every((column) => /^[xy]$/.test(plain[column])) && areDegrees(cellsOf(points));
  return { box, others: [...(points.length > 1 && !isOnMap ? points : []), ...shapes] };
}

/** Features are called x1 and x2 as well, and a place on a map may be `utm_x` and `utm_y`. Landmarks are several such pairs. */
function pointsAmong(columns: number[], headings: string[]): number[] {
  const named = columns.filter((column) => POINT.test(plainHeading(headings[column]).replace(UNIT, '')));
  const landmarks = columns.filter((column) => {
    const [, start, axis] = /^(.+[_ .])([xy])$/.exec(headings[column].toLowerCase()) ?? [];
    return (
      axis &&
      !MERGED.test(start) &&
      headings.some((other) => other.toLowerCase() === start + (axis === 'x' ? 'y' : 'x'))
    );
  });
  const hasBothAxes = named.some((column) => /y|top|h/i.test(headings[column]));
  return [...new Set([...(hasBothAxes ? named : []), ...(landmarks.length > 2 ? landmarks : [])])];
}

/** Pixels are seldom both so few and so finely given. */
function areDegrees(cells: string[]): boolean {
  const largest = max(cells, (cell) => Math.abs(numberIn(cell))) ?? 0;
  return largest > 1.5 && largest <= 180 && mostly(cells, (cell) => /[.,]\d{4,8}$/.test(cell), 0.6);
}

/** A row of numbers, JSON or WKT, and no note, file or pair of degrees. */
function isShape(cell: string): boolean {
  const isOfNumbers = /^([[({]|[a-z]+ ?\(|[-\d\s.,;]+$)/i.test(cell);
  return isOfNumbers && (cell.match(/\d+(\.\d+)?/g)?.length ?? 0) >= 4;
}

/** The headings of a box may all start with one word, as `bbox_x` and `Roi.X1` do. The surest come first. */
function boxesAmong(plain: string[]): BoxColumns[] {
  const boxes = BOXES.flatMap(([layouts, parts]) => {
    const prefixes = plain.flatMap((heading) =>
      parts[0].flatMap((name) => (heading.endsWith(name) ? heading.slice(0, -name.length) : [])),
    );
    return [...new Set(prefixes)]
      .sort((a, b) => a.length - b.length)
      .flatMap((prefix) => {
        const columns: number[] = [];
        for (const names of parts) {
          const starts = SIZE.includes(names) && /box|roi|rect/.test(prefix) ? [prefix, ''] : [prefix];
          const found = starts.flatMap((start) => names.map((name) => plain.indexOf(start + name)));
          columns.push(found.find((column) => column >= 0 && !columns.includes(column)) ?? -1);
        }
        return columns.includes(-1) ? [] : { columns, layouts };
      });
  });
  const numbered = [...plain.keys()].filter((column) => NUMBERED.test(plain[column]));
  return numbered.length === 4 ? [...boxes, { columns: numbered, layouts: ANY_LAYOUT }] : boxes;
}

/** Under any headings, four columns of pixels that differ between the rows of one image are likely boxes. */
export function varyingWithinImages(
  rows: string[][],
  columns: number[],
  imageOf: (row: string[]) => string,
): number[] {
  const repeated = groups(rows, imageOf).flatMap(([, own]) => (own.length > 1 ? [own] : []));
  const varying = columns.filter((column) => {
    const numbers = repeated.map((own) => own.map((row) => numberIn(row[column])));
    const all = numbers.flat();
    return (
      mostly(all, (number) => number >= 0) &&
      all.some((number) => number > 1.5) &&
      numbers.some((own) => new Set(own).size > 1)
    );
  });
  return varying.length >= 4 ? varying : [];
}

/** Whether these are a box's edges, which its width and height seldom could be. */
export function risesOnBothAxes([left, top, right, bottom]: number[]): boolean {
  return right > left && bottom > top;
}
