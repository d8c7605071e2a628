// The columns of a table that a reading did not use.
import { range } from 'd3-array';
import type { Answers } from '../answers/answers';
import type { Grid } from '../tables/grid';
import { quoted } from './columns';

/** Those that have anything in them. */
export function columnsBesides({ headings, rows }: Grid, used: (number | undefined)[]): number[] {
  return range(headings.length).filter((column) => !used.includes(column) && rows.some((row) => row[column]));
}

export function unusedColumns(grid: Grid, columns: number[], reason: string): NonNullable<Answers['unused']> {
  return columns.map((column) => ({ what: `column ${quoted(grid, [column])}`, reason }));
}

/** For those that could hold no labels, and so need no warning. */
export function passingOver(grid: Grid, columns: number[]): string | undefined {
  return columns.length > 0 ? `passing over ${quoted(grid, columns)}` : undefined;
}
