// What a whole table shows of how its numbers are written, for the cells that leave it open.
import { once } from '../../common/control/once';
import { isDoubtful, markShownBy, plainNumber, type DecimalMark } from '../../domain/values/numbers';
import type { Grid } from './grid';

/** What spreadsheets, R and exiftool write for a value that is not known. */
export const NOT_KNOWN =
  /^(|-|na|n\/a|#n\/a|#(div\/0|value|num|ref)!|nan|nat|null|none|0000[-:]00[-:]00[ 0:]*)$/i;

/** Each column's different cells, without those that are not known. They are gathered only when asked for. */
export function knownCellsOf({ headings, rows }: Grid): () => string[][] {
  return once(() =>
    headings.map((_, column) =>
      [...new Set(rows.map((row) => row[column] ?? ''))].filter((cell) => !NOT_KNOWN.test(cell)),
    ),
  );
}

/** The decimal mark that all its columns of numbers agree on, if any of them shows one. */
export function markOfColumns(columns: string[][]): DecimalMark | undefined {
  const marks = new Set(columns.flatMap((cells) => markShownBy(cells) ?? []));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/**
 * The decimal mark for a column's `cells`, of which some, like `1.200` and `1,200`, are numbers under either. The table
 * has the `columns`. Where it shows none, the usual one is taken, with a `doubt` that says so.
 */
export function markFor(
  cells: string[],
  { separator }: Grid,
  columns: () => string[][],
): { mark: DecimalMark; doubt?: string } {
  const doubtful = cells.find(isDoubtful);
  const hasPoint = doubtful?.includes('.');
  // A workbook keeps its numbers with points, whatever it shows.
  if (doubtful === undefined || (hasPoint && separator === undefined)) return { mark: '.' };
  const shown = markOfColumns(columns());
  if (shown) return { mark: shown };
  if (hasPoint && separator !== ';') return { mark: '.' };
  // Semicolons go with decimal commas. But whoever parts thousands with a point has smaller numbers too.
  const mark = separator === ';' && !(hasPoint && cells.every(isDoubtful)) ? ',' : '.';
  const other = mark === '.' ? ',' : '.';
  const valueBy = (each: DecimalMark): number => Number(plainNumber(doubtful, each));
  const cure = doubtful.includes(mark)
    ? 'save the numbers with no mark for thousands'
    : 'add a zero to its end';
  return {
    mark,
    doubt: `has ${doubtful}, which was taken for ${valueBy(mark)}, though nothing shows its decimal mark. If it is ${valueBy(other)}, ${cure}.`,
  };
}
