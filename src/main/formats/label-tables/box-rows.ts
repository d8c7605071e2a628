// Boxes in a table that has a row for each.
import { sum } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import type { LabeledObject } from '../../domain/labels/box';
import { isDoubtful, markShownBy, numberIn, plainNumber } from '../../domain/values/numbers';
import type { Answer } from '../answers/answers';
import type { Drawing, Size } from '../boxes/place';
import { boxAround, boxAt, boxBetween, sizeOf } from '../boxes/shapes';
import { knownCellsOf, markFor, NOT_KNOWN } from '../tables/conventions';
import type { Grid } from '../tables/grid';
import { findColumn } from '../tables/headings';
import { flagIn } from './flags';
import { risesOnBothAxes, type BoxColumns, type Layout } from './geometry';
import { mostly } from './headings';

/** For the boxes of a table that has no classes. */
const ONLY_CLASS = 'object';
/** What datasets write in the row of an image that has no box. */
const BACKGROUND = /^(0|-1|background|negative|none|nothing( here)?|empty|blank|normal|no[ _-].*|nan?)$/i;
/** A box in shares may pass the edge a little. */
const LARGEST_SHARE = 1.5;
const WORDS: Record<Layout, string> = {
  corners: 'its left, top, right and bottom',
  corner: 'its top left corner and its size',
  centre: 'its centre and its size',
  outline: 'its four corners',
};
const RENAMING =
  'name the columns x_center, y_center, width and height, or left, top, width and height, or xmin, ymin, xmax and ymax';

/** A table may have no classes and no scores. */
interface BoxCells {
  isNamed: (row: string[]) => boolean;
  classOf?: (row: string[]) => string | undefined;
  scoreOf?: (row: string[]) => number;
}

interface BoxReader {
  /** Of an image's rows. */
  drawingIn: (own: string[][]) => Drawing & Pick<Answer, 'unread'>;
  /** Besides those of the box and its class. */
  columns: number[];
  detail: string;
  warnings: string[];
}

export function boxReader(
  grid: Grid,
  file: string,
  box: BoxColumns,
  { isNamed, classOf, scoreOf }: BoxCells,
): BoxReader {
  const free = grid.headings.map((heading, column) => (box.columns.includes(column) ? '' : heading));
  const sides = ['width', 'height'].flatMap(
    (side) =>
      findColumn(
        free,
        ['image', 'img', 'original', ''].map((word) => `${word} ${side}`),
      ) ?? [],
  );
  const angle = box.layouts.includes('corners')
    ? undefined
    : findColumn(free, ['angle', 'rotation', 'theta', 'box angle', 'box rotation']);
  const crowd = findColumn(free, ['is crowd', 'box is crowd', 'is group of']);
  const { valueOf, doubt } = measurer(grid, [...box.columns, ...sides]);
  const sizeIn = (row: string[]): Size | undefined => sizeOf(...sides.map((column) => valueOf(row[column])));
  function numbersIn(row: string[]): number[] | undefined {
    const numbers = box.columns.map((column) => valueOf(row[column]));
    if (numbers.every(Number.isNaN) && box.columns.every((column) => NOT_KNOWN.test(row[column] ?? '')))
      return undefined;
    const isPlaceholder = numbers[0] <= 0 && numbers.every((number) => number === numbers[0]);
    return isPlaceholder ? undefined : numbers;
  }

  const inPixels = grid.rows.some((row) => numbersIn(row)?.some((number) => number > LARGEST_SHARE));
  // Label Studio's results keep its percentages when they are flattened into columns.
  const inPercent =
    inPixels &&
    !box.layouts.includes('corners') &&
    /^original.?width$/i.test(grid.headings[sides[0]] ?? '') &&
    grid.rows.every((row) => !numbersIn(row)?.some((number) => number > 100));
  const unit = inPixels && !inPercent ? 'pixels' : 'shares';
  const scaledIn = inPercent ? (row: string[]) => numbersIn(row)?.map((number) => number / 100) : numbersIn;
  const { layout, rivals } =
    box.layouts.length === 1
      ? { layout: box.layouts[0], rivals: [] }
      : likeliestLayout(
          box.layouts,
          grid.rows.flatMap((row) => {
            const numbers = scaledIn(row);
            return numbers?.every(Number.isFinite)
              ? { numbers, size: unit === 'shares' ? { width: 1, height: 1 } : sizeIn(row) }
              : [];
          }),
          unit === 'shares' ? 0.002 : 1,
        );
  // Pixels mostly go with a corner. Shares go with YOLO's centres as often.
  if (!inPixels && layout === 'corner' && rivals.includes('centre'))
    throw new UserError(
      `Nothing in ${file} shows whether a box's x and y are its corner or its centre. To say so, ${RENAMING}.`,
    );

  // Merged cells leave the name only in an image's first row, but so does a name that was deleted.
  const beforeNameless = new Set(
    grid.rows.filter((_, place) => {
      const next = grid.rows.at(place + 1);
      return next && !isNamed(next) && numbersIn(next)?.some(Number.isFinite);
    }),
  );

  function drawingIn(own: string[][]): ReturnType<BoxReader['drawingIn']> {
    const objects: (LabeledObject & { score?: number })[] = [];
    let unread: string | undefined;
    for (const row of own) {
      const [name, numbers] = [classOf ? classOf(row) : ONLY_CLASS, scaledIn(row)];
      if (beforeNameless.has(row))
        unread = 'The row below one of its own has a box and no name. Fill that in.';
      else if (!numbers) {
        if (classOf && name && !BACKGROUND.test(name)) unread = `It has a row for "${name}" with no box.`;
      } else if (!name) unread = 'One of its boxes has no class.';
      else if (angle !== undefined && valueOf(row[angle]))
        unread =
          'One of its boxes is turned, and a table does not say which way. Give its four corners, as x1 to y4.';
      else if (scoreOf && Number.isNaN(scoreOf(row))) unread = 'One of its boxes has no score.';
      else {
        const object: (typeof objects)[number] = objectOf(name, numbers, layout);
        if (scoreOf) object.score = scoreOf(row);
        if (crowd !== undefined && flagIn(row[crowd]) === 'set') object.crowd = true;
        objects.push(object);
      }
    }
    return { objects, ...(unread && { unread }), canvas: { unit, size: sizeIn(own[0]), seenAs: 'unsaid' } };
  }
  const warnings = [
    rivals.length > 0 &&
      `Each box was taken to have ${WORDS[layout]}, but could have ${rivals.map((rival) => WORDS[rival]).join(', or ')}. Look at a few, and if they are wrong, ${RENAMING}.`,
    doubt && `A box ${doubt}`,
    !classOf && `It has no column of classes, so all its boxes are of the class "${ONLY_CLASS}".`,
  ];
  return {
    drawingIn,
    columns: [...sides, angle, crowd].filter((column) => column !== undefined),
    detail: `a row for each box, with ${WORDS[layout]} in ${inPercent ? 'percent' : unit}`,
    warnings: warnings.flatMap((warning) => warning || []),
  };
}

function objectOf(name: string, numbers: number[], layout: Layout): LabeledObject {
  const [x, y, width, height] = numbers;
  if (layout === 'corners') return boxBetween(name, numbers);
  if (layout === 'corner') return boxAt(name, numbers);
  if (layout === 'centre') return boxAt(name, [x - width / 2, y - height / 2, width, height]);
  // AutoML leaves out the second and the fourth corner of a level box.
  const isLevel = [2, 3, 6, 7].every((place) => Number.isNaN(numbers[place]));
  return isLevel ? boxBetween(name, [x, y, numbers[4], numbers[5]]) : boxAround(name, [numbers]);
}

/** Reads the cells of these columns, in which `1.200` and `1,200` go by the table's decimal mark. */
function measurer(grid: Grid, columns: number[]): { valueOf: (cell?: string) => number; doubt?: string } {
  if (!grid.rows.some((row) => columns.some((column) => isDoubtful(row[column]))))
    return { valueOf: numberIn };
  const cells = grid.rows.slice(0, 2000).flatMap((row) => columns.map((column) => row[column] ?? ''));
  const known = (all: string[]): string[] => all.filter((cell) => !Number.isNaN(numberIn(cell)));
  const all = (): string[] =>
    known([...new Set(columns.flatMap((column) => grid.rows.map((row) => row[column])))]);
  const shown = markShownBy(known(cells)) ?? markShownBy(all());
  const { mark, doubt } = shown
    ? { mark: shown, doubt: undefined }
    : markFor(all(), grid, knownCellsOf(grid));
  const grouping = mark === '.' ? ',' : '.';
  return {
    valueOf: (cell = '') =>
      cell.includes(grouping) && isDoubtful(cell) ? Number(plainNumber(cell, mark)) : numberIn(cell),
    doubt,
  };
}

/** The layout under which the boxes lie within their images, with the `rivals` under which they would too. */
function likeliestLayout(
  layouts: Layout[],
  boxes: { numbers: number[]; size?: Size }[],
  leeway: number,
): { layout: Layout; rivals: Layout[] } {
  const under = (layout: Layout) =>
    boxes.map(({ numbers, size }) => ({ ...objectOf('', numbers, layout).box, size }));
  const [asCorner, asCentre] = [under('corner'), under('centre')];
  const [corner, centre] = [asCorner, asCentre].map((own) =>
    sum(own, ({ x, y, width, height, size }) =>
      Number(
        Math.max(-x, -y, x + width - (size?.width ?? Infinity), y + height - (size?.height ?? Infinity)) >
          leeway,
      ),
    ),
  );
  if (layouts.includes('corners') && mostly(boxes, ({ numbers }) => risesOnBothAxes(numbers), 0.99)) {
    const sized: Layout[] = [
      ...(corner === 0 ? ['corner' as const] : []),
      ...(centre === 0 ? ['centre' as const] : []),
    ];
    return { layout: 'corners', rivals: sized };
  }
  // Tools cut a box at the image's edge, so boxes that would end just there are no accident.
  const touching = (own: typeof asCorner): number =>
    sum(own, ({ x, y }) => Number(Math.abs(Math.min(x, y)) <= leeway / 2));
  const isCutAsCentres = centre === 0 && touching(asCentre) >= Math.max(2, boxes.length / 100);
  const layout = centre < corner || (corner === 0 && isCutAsCentres) ? 'centre' : 'corner';
  const isSure = boxes.length === 0 || (layout === 'corner' ? centre > 2 * corner : corner > 2 * centre + 1);
  return { layout, rivals: isSure ? [] : [layout === 'corner' ? 'centre' : 'corner'] };
}
