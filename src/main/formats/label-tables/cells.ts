// From the cells of a row to its tags.
import type { Label } from '../../domain/labels/label';
import { NOTHING, tagged, type Hints } from '../answers/answers';
import { meansUnlabeled } from '../answers/class-folders';
import type { Grid } from '../tables/grid';
import { findColumn } from '../tables/headings';
import { choicesInCell } from './choices';
import { HOT } from './columns';
import { CLASS_HEADINGS } from './headings';
import { areLists, listCells, wholeCells, type CellParser } from './tag-lists';

interface TagReader extends Omit<CellParser, 'tagsIn'> {
  labelIn: (row: string[]) => Label | undefined;
}

export function tagReader(grid: Grid, columns: number[], hints: Hints): TagReader {
  return columns.length === 1 ? cellReader(grid.rows, columns[0], hints) : flagReader(grid.headings, columns);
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

/** A row of zeros says that no tag fits. An empty one says nothing. */
function flagReader(headings: string[], columns: number[]): TagReader {
  // As pandas' get_dummies names them.
  const [prefix = ''] = /^[^_]+_/.exec(headings[columns[0]] ?? '') ?? [];
  const isShared =
    columns.every((column) => headings[column].startsWith(prefix)) &&
    findColumn([prefix], CLASS_HEADINGS) === 0;
  const names = headings.map((heading) =>
    meansUnlabeled(heading) ? [] : heading.slice(isShared ? prefix.length : 0),
  );
  return {
    labelIn(row) {
      const hot = columns.filter((column) => HOT.test(row[column]));
      if (hot.length > 0) return tagged(hot.flatMap((column) => names[column]));
      return columns.some((column) => row[column]) ? NOTHING : undefined;
    },
  };
}
