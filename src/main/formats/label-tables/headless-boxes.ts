// Boxes in a table with no header, as keras-retinanet, AutoML and many datasets have them.
import { least, max, range, sum } from 'd3-array';
import { numberIn } from '../../domain/values/numbers';
import type { Grid } from '../tables/grid';
import { risesOnBothAxes } from './geometry';
import { mostly, namesImage, SPLIT } from './headings';

const RETINANET = ['path', 'x1', 'y1', 'x2', 'y2', 'label'];
const OUTLINE = range(1, 5).flatMap((corner) => [`x${corner}`, `y${corner}`]);
/** With more numbers, a row is features or chances. */
const MOST_NUMBERS = 10;

/** The headings that its columns would have, if it has boxes. `isSure` says that this is a format's own order. */
export function headingsOfBoxes({
  headings,
  rows,
}: Grid): { headings: string[]; isSure: boolean } | undefined {
  const cells = headings.map((_, column) => rows.flatMap((row) => row[column] || []));
  const values = cells.map((own) => own.map(numberIn));
  const filled = range(headings.length).filter((column) => cells[column].length > 0);
  const numeric = filled.filter((column) => mostly(values[column], Number.isFinite, 0.6));
  const name = filled.find((column) => mostly(cells[column], namesImage));
  const texts = filled.filter(
    (column) =>
      column !== name &&
      !numeric.includes(column) &&
      !cells[column].every((cell) => SPLIT.test(cell) || cell === 'UNASSIGNED'),
  );
  if (name === undefined || numeric.length < 4 || numeric.length > MOST_NUMBERS) return undefined;

  const numbersIn = (columns: number[]): number[][] =>
    rows.flatMap((row) =>
      columns.some((column) => row[column]) ? [columns.map((column) => numberIn(row[column]))] : [],
    );
  const isWhole = (column: number): boolean => values[column].filter(Number.isFinite).every(Number.isInteger);
  const isChance = (column: number): boolean => values[column].every((value) => value >= 0 && value <= 1);
  const fractions = numeric.filter((column) => !isWhole(column));
  // Flags, chances, logits and lists of tags' numbers are rows of numbers too.
  if (
    numeric.every((column) => values[column].every((value) => [-1, 0, 1].includes(value))) ||
    (fractions.length > 1 && numbersIn(fractions).every((own) => Math.abs(sum(own) - 1) < 0.02)) ||
    !mostly(
      numbersIn(numeric),
      (own) => own.filter(Number.isFinite).length >= 4 && !own.some((value) => value < -2),
      0.6,
    )
  )
    return undefined;

  /** The headings of all the numbers, if these are the box's and the others can be told. */
  function readingWith(box: number[]): Map<number, string> | undefined {
    const areCorners = numbersIn(box).every(risesOnBothAxes);
    const ofBox = box.length > 4 ? OUTLINE : range(1, 5).map((place) => `box ${place}`);
    const reading = new Map(box.map((column, place) => [column, ofBox[place]]));
    const rest = numeric.filter((column) => !box.includes(column));
    const score = rest.find((column) => isChance(column) && !isWhole(column));
    if (score !== undefined) reading.set(score, 'score');
    const width = rest.find(
      (column) =>
        rest.includes(column + 1) &&
        numbersIn([...box.slice(-2), column, column + 1]).every(
          ([x, y, across, down]) => !(x > across + 1 || y > down + 1),
        ),
    );
    if (width !== undefined && areCorners) reading.set(width, 'image width').set(width + 1, 'image height');
    const [label, another] = rest.filter((column) => !reading.has(column));
    if (label === undefined) return reading;
    return another === undefined && isWhole(label)
      ? reading.set(label, texts.length > 0 ? 'id' : 'label')
      : undefined;
  }
  const readings = [8, 4].flatMap((size) =>
    range(numeric.length - size + 1).flatMap((start) => {
      const box = numeric.slice(start, start + size);
      return texts.some((column) => column > box[0] && column < box[size - 1])
        ? []
        : (readingWith(box) ?? []);
    }),
  );
  // The numbers of classes are smaller than those of pixels.
  const reading =
    least(readings, (own) =>
      max(own, ([column, heading]) => (/label|id$/.test(heading) ? max(values[column]) : 0)),
    ) ?? new Map(numeric.map((column, place) => [column, `coordinate ${place + 1}`]));
  if (texts.length === 1) reading.set(texts[0], 'label');
  const hasClass = texts.length > 0 || [...reading.values()].includes('label');
  if (!hasClass && new Set(cells[name]).size === rows.length && !numeric.every(isWhole)) return undefined;

  const found = headings.map((_, column) => (column === name ? 'path' : (reading.get(column) ?? '')));
  const isRetinanet =
    found.join().replace(/,+$/, '') === 'path,box 1,box 2,box 3,box 4,label' &&
    mostly(numbersIn([1, 2, 3, 4]), risesOnBothAxes, 0.99);
  return {
    headings: found.map((heading, column) => (isRetinanet ? (RETINANET[column] ?? '') : heading)),
    isSure: isRetinanet,
  };
}
