import { range } from 'd3-array';
import { UserError } from '../../common/errors';
import { count, someOf } from '../../common/words';
import { textsAmong, type Answer, type Answers, type Hints } from '../answers';
import { meansUnlabeled } from '../class-folders';
import { SOURCE_HEADING } from '../label-headers';
import { findColumn } from '../table';
import { classesIn } from './choices';
import { columnsOf, isHot, titleOf } from './columns';
import type { Grid } from './grids';
import { ANNOTATOR_HEADINGS, CLASS_HEADINGS, KEY_HEADINGS, STATUS_HEADINGS } from './headings';

/** Its columns have to be chosen by the owner. */
export class UnsureColumns extends UserError {}

export function answersOfGrid(grid: Grid, file: string, hints: Hints): Answers {
  const { headings, rows } = grid;
  if (rows.length === 0) return { format: grid.format, answers: [] };
  const { name, folder, classes, rivals } = columnsOf(grid, file, hints);
  const quoted = (columns: number[]): string =>
    someOf(
      columns.map((column) => `"${titleOf(grid, column)}"`),
      8,
    );
  if (name === undefined)
    throw new UnsureColumns(
      `${file} has no "path" and "label" columns, and it is not clear which names the images: ${quoted(range(headings.length))}. Choose it (--path-column).`,
    );
  if (classes.length === 0)
    throw new UnsureColumns(
      rivals.length > 0
        ? `It is not clear which column of ${file} has the labels: ${quoted(rivals)}. Choose it (--label-column).`
        : `${file} has no column that looks like labels, among ${quoted(range(headings.length))}. Add one, or choose it (--label-column).`,
    );

  const [key, annotator, status, source] = [
    KEY_HEADINGS,
    ANNOTATOR_HEADINGS,
    STATUS_HEADINGS,
    [SOURCE_HEADING],
  ].map((wanted) => findColumn(headings, wanted) ?? Infinity);
  const classesOf =
    classes.length > 1 ? oneHotReader(headings, classes) : cellReader(rows, classes[0], hints);
  const isUnique = folder !== undefined && new Set(rows.map((row) => row[name])).size === rows.length;
  const answers = rows.map((row): Answer => {
    const parent = folder === undefined ? '' : row[folder];
    const answer = {
      names: textsAmong(parent && row[name] ? `${parent}/${row[name]}` : row[name], row[key]),
      classes: classesOf(row),
      annotator: row[annotator] || (grid.isJson ? undefined : ''),
      ...(parent && isUnique && { fallback: row[name] }),
    };
    if (row[source]?.toLowerCase() === 'model') return { ...answer, classes: [], isByModel: true };
    return row[status]?.toLowerCase() === 'rejected' ? { ...answer, classes: [], isRejected: true } : answer;
  });
  const byModel = answers.filter(({ isByModel }) => isByModel).length;
  return {
    format: rows.some((row) => row[status]) ? 'Mechanical Turk results' : grid.format,
    answers,
    details: [
      folder === undefined
        ? `images in column ${quoted([name])}`
        : `images in columns ${quoted([folder])} and ${quoted([name])}`,
      classes.length > 1 ? 'a column for each class' : `labels in column ${quoted(classes)}`,
    ],
    warnings: [
      rivals.length > 0 &&
        `The labels were taken from ${quoted(classes)}, and differ from those in ${quoted(rivals)}. If that is wrong, choose the column (--label-column).`,
      byModel > 0 &&
        `A model gave ${count(byModel, 'label')} of this file, and those are left out. Where a person has checked one, empty its "${SOURCE_HEADING}".`,
    ].filter((warning) => warning !== false),
  };
}

/** pandas writes whole numbers as `1.0` once a cell of their column is empty. */
function cellReader(
  rows: string[][],
  column: number,
  { classes: known = [] }: Hints,
): (row: string[]) => string[] {
  const isFloats = rows.every(
    (row) => !row[column] || (/^-?\d+[.,]0$/.test(row[column]) && !known.includes(row[column])),
  );
  return (row) => classesIn(isFloats ? (row[column] ?? '').slice(0, -2) : (row[column] ?? ''));
}

function oneHotReader(headings: string[], columns: number[]): (row: string[]) => string[] {
  // As pandas' get_dummies names them.
  const [prefix = ''] = /^[^_]+_/.exec(headings[columns[0]]) ?? [];
  const isShared =
    columns.every((column) => headings[column].startsWith(prefix)) &&
    findColumn([prefix], CLASS_HEADINGS) === 0;
  const classes = columns.filter((column) => !meansUnlabeled(headings[column]));
  return (row) =>
    classes.flatMap((column) =>
      isHot(row[column]) ? headings[column].slice(isShared ? prefix.length : 0) : [],
    );
}
