// From the cells of a row to its classes.
import type { Answer, Answers, Hints } from '../answers/answers';
import { meansUnlabeled } from '../answers/class-folders';
import { findColumn } from '../tables/table';
import { classesIn, NO_CHOICES } from './choices';
import { isHot } from './columns';
import type { Grid } from './grids';
import { CLASS_HEADINGS } from './headings';
import { areLists, areSpaced, looksLikeList, tagsInCell } from './tag-lists';

interface ClassReader extends Pick<Answers, 'task'> {
  read: (row: string[]) => Pick<Answer, 'classes' | 'isNothing'>;
  warnings: string[];
}

export function classReader(grid: Grid, columns: number[], hints: Hints): ClassReader {
  return columns.length > 1
    ? flagReader(grid.headings, columns, hints)
    : cellReader(grid.rows, columns[0], hints);
}

function cellReader(rows: string[][], column: number, { classes: known = [], task }: Hints): ClassReader {
  // pandas writes whole numbers as `1.0` once a cell of their column is empty.
  const isFloats = rows.every(
    (row) => !row[column] || (/^-?\d+[.,]0$/.test(row[column]) && !known.includes(row[column])),
  );
  const cellIn = (row: string[]): string =>
    isFloats ? (row[column] ?? '').slice(0, -2) : (row[column] ?? '');
  const isPlain = (cell: string): boolean => classesIn(cell)[0] === cell;
  const fresh = [...new Set(rows.map(cellIn))].filter(
    (cell) => isPlain(cell) && !(task?.isSingle && known.includes(cell)),
  );

  const hasLists = areLists(fresh);
  const splits = task ? !task.isSingle && !task.hasBoxes : hasLists;
  const isSpaced = splits && areSpaced(fresh);
  const odd = splits
    ? undefined
    : fresh.find((cell) => looksLikeList(cell) || (hasLists && tagsInCell(cell, []).length > 1));
  return {
    task: !task && hasLists ? 'tags' : undefined,
    warnings: odd
      ? [
          `"${odd}" was taken for one class. If it is a list of tags, use a project whose task is tags (--task tags).`,
        ]
      : [],
    read(row) {
      const cell = cellIn(row);
      if (cell === NO_CHOICES && !task?.isSingle) return { classes: [], isNothing: true };
      return { classes: splits && isPlain(cell) ? tagsInCell(cell, known, isSpaced) : classesIn(cell) };
    },
  };
}

/** A row of zeros says that no tag fits. An empty one says nothing. */
function flagReader(headings: string[], columns: number[], { task }: Hints): ClassReader {
  // As pandas' get_dummies names them.
  const [prefix = ''] = /^[^_]+_/.exec(headings[columns[0]]) ?? [];
  const isShared =
    columns.every((column) => headings[column].startsWith(prefix)) &&
    findColumn([prefix], CLASS_HEADINGS) === 0;
  const named = columns.filter((column) => !meansUnlabeled(headings[column]));
  return {
    warnings: [],
    read(row) {
      const isNothing =
        !task?.isSingle &&
        columns.some((column) => row[column]) &&
        !columns.some((column) => isHot(row[column]));
      const classes = named.flatMap((column) =>
        isHot(row[column]) ? headings[column].slice(isShared ? prefix.length : 0) : [],
      );
      return isNothing ? { classes, isNothing } : { classes };
    },
  };
}
