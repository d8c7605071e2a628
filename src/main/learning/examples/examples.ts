import { range } from 'd3-array';
import { rowOf, takeRows, zeros, type Matrix } from '../../compute/matrix';

/** For each row, the classes that it has, as whole numbers. */
export type Targets = number[][];

/** Labeled rows. */
export interface Examples {
  features: Matrix;
  targets: Targets;
  classCount: number;
}

export function takeExamples({ features, targets, classCount }: Examples, rows: number[]): Examples {
  return { features: takeRows(features, rows), targets: rows.map((row) => targets[row]), classCount };
}

export function hasOneClassEach(targets: Targets): boolean {
  return targets.every(({ length }) => length === 1);
}

/** The rows of each class that occurs. Where classes overlap, they divide nothing, and all rows are one stratum. */
export function strataOf(targets: Targets): number[][] {
  if (!hasOneClassEach(targets)) return [range(targets.length)];
  const strata: number[][] = [];
  targets.forEach(([label], row) => (strata[label] ??= []).push(row));
  return strata.filter(Boolean);
}

/** For what has to name a class for every row. Having none is then one more class, if any row has none. */
export function withEmptyAsClass({ targets, classCount }: Omit<Examples, 'features'>) {
  return {
    targets: targets.map((own) => (own.length > 0 ? own : [classCount])),
    classCount: classCount + Number(targets.some(({ length }) => length === 0)),
  };
}

/** What a softmax is to learn: each row's classes share a weight of 1. */
export function distributionsOf({ targets, classCount }: Omit<Examples, 'features'>): Matrix {
  const matrix = zeros(targets.length, classCount);
  targets.forEach((own, row) => own.forEach((label) => (rowOf(matrix, row)[label] = 1 / own.length)));
  return matrix;
}
