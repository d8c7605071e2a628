// From the cells of a row to its tags.
import type { Label } from '../../domain/labels/label';
import { NOTHING, tagged, type Hints } from '../answers/answers';
import type { Grid } from '../tables/grid';
import { choicesInCell } from './choices';
import { flagReader } from './flags';
import { areLists, listCells, wholeCells, type CellParser } from './tag-lists';

interface TagReader extends Omit<CellParser, 'tagsIn'> {
  labelIn: (row: string[]) => Label | undefined;
  /** Why a row's label cannot be trusted. */
  unreadIn?: (row: string[]) => string | undefined;
}

export function tagReader(grid: Grid, columns: number[], hints: Hints): TagReader {
  return columns.length === 1 ? cellReader(grid.rows, columns[0], hints) : flagReader(grid, columns);
}

function cellReader(rows: string[][], column: number, { classes: known = [], task }: Hints): TagReader {
  // pandas writes whole numbers as `1.0` once a cell of their column is empty.
  const isFloats = rows.every(
    (row) => !row[column] || (/^-?\d+[.,]0$/.test(row[column]) && !known.includes(row[column])),
  );
  const cellIn = (row: string[]): string => (row[column] ?? '').slice(0, isFloats ? -2 : undefined);
  const distinct = [...new Set(rows.map(cellIn))].filter(Boolean);
  const cells = distinct.filter((cell) => !choicesInCell(cell));
  const { tagsIn, ...how } = (task?.formats.cellParser ?? (areLists(cells) ? listCells : wholeCells))(
    cells,
    known,
  );
  function labelOf(cell: string): Label | undefined {
    const choices = choicesInCell(cell);
    return choices ? { ...NOTHING, tags: choices } : tagged(tagsIn(cell));
  }
  const labels = new Map(distinct.map((cell) => [cell, labelOf(cell)]));
  return { ...how, labelIn: (row) => labels.get(cellIn(row)) };
}
