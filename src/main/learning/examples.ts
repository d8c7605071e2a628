import { takeRows, zeros, type Matrix } from '../compute/matrix';

/** Labeled rows. A class is a whole number below `classCount`. */
export interface Examples {
  features: Matrix;
  classes: Int32Array;
  classCount: number;
}

export function takeExamples({ features, classes, classCount }: Examples, rows: number[]): Examples {
  return {
    features: takeRows(features, rows),
    classes: Int32Array.from(rows, (row) => classes[row]),
    classCount,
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
