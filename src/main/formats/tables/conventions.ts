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
  { separator, storedNumbers }: Grid,
  columns: () => string[][],
): { mark: DecimalMark; doubt?: string } {
  const open = cells.filter((cell) => isDoubtful(cell) && !storedNumbers?.has(cell));
  const doubtful = open.find((cell) => cell.includes(',')) ?? open.at(0);
  if (doubtful === undefined) return { mark: '.' };
  const shown = markOfColumns(columns());
  if (shown) return { mark: shown };
  const sign = doubtful.includes(',') ? ',' : '.';
  if (sign === '.' && separator !== ';') return { mark: '.' };
  // Whoever parts thousands does so throughout in one way, and has smaller numbers too. Semicolons go with decimal commas.
  const isDecimal =
    cells.some((cell) => /^-?\d{4}|\d[\s'’]\d{3}/.test(cell)) ||
    (sign === '.' && open.length === cells.length);
  const mark = isDecimal ? sign : separator === ';' ? ',' : '.';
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
