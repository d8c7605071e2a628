import { takeRows, zeros, type Matrix } from '../../compute/matrix';

/** Labeled rows. A class is a whole number below `classCount`. */
export interface Examples {
  features: Matrix;
  classes: Int32Array;
  classCount: number;
  /** All the classes of each row, where it can have several or none. Only the kernel classifier heeds them. */
  members?: number[][];
}

export function classesOfRow(
  { classes, members }: Pick<Examples, 'classes' | 'members'>,
  row: number,
): number[] {
  return members?.[row] ?? [classes[row]];
}

export function takeExamples({ features, classes, classCount, members }: Examples, rows: number[]): Examples {
  return {
    features: takeRows(features, rows),
    classes: Int32Array.from(rows, (row) => classes[row]),
    classCount,
    ...(members && { members: rows.map((row) => members[row]) }),
  };
}

/** The rows of each class that occurs. */
export function rowsByClass(classes: Int32Array): number[][] {
  const groups: number[][] = [];
  classes.forEach((label, row) => (groups[label] ??= []).push(row));
  return groups.filter(Boolean);
}

/** A row for each class number, with a 1 in that column. */
export function oneHot(classes: ArrayLike<number>, classCount: number): Matrix {
  const matrix = zeros(classes.length, classCount);
  for (let row = 0; row < matrix.rows; row++) matrix.data[row * classCount + classes[row]] = 1;
  return matrix;
}
