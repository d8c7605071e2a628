// A class's plausibility is its score and the image's cosine to its mean, less the margin of the guess. The lower scores
// alone are mostly noise, and would make a class of a few odd examples plausible everywhere.
import { groups, range } from 'd3-array';
import {
  addTo,
  columnMeans,
  directionsOf,
  dot,
  rowOf,
  zeros,
  type Matrix,
} from '../../../main/compute/matrix';
import type { Examples } from '../../../main/learning/examples/examples';
import { mapCosines } from '../../../main/learning/geometry/directions';
import type { Checked } from '../../../main/learning/heads/kernel-model';
import { marginsOf } from '../../../main/learning/linear/classifier';

/** `others` are the classes' means. */
export async function plausibilitiesOf(
  rows: Parameters<typeof mapCosines>[0],
  scores: Matrix,
): Promise<Matrix> {
  const margins = marginsOf(scores);
  const { data } = await mapCosines(rows, scores.columns, (all) => all);
  return {
    ...scores,
    data: data.map((cosine, cell) => scores.data[cell] + cosine - margins[Math.floor(cell / scores.columns)]),
  };
}

/** The direction of each class's mean. */
export function classMeans(examples: Examples, centre: Float32Array): Matrix {
  const sums = sumsByClass(directionsOf(examples.features, centre), examples);
  return directionsOf(sums, new Float32Array(centre.length));
}

/** Only that of each example's own class, whose mean is then without the example's group. */
export function leftOutPlausibilities(checked: Checked, scores: Matrix): Matrix {
  const [{ features, targets }, margins] = [checked, marginsOf(scores)];
  const directions = directionsOf(features, columnMeans(features));
  const [sums, plausibilities] = [sumsByClass(directions, checked), zeros(scores.rows, scores.columns)];
  for (const [, rows] of groups(
    range(targets.length),
    (row) => `${checked.groups[row]} ${targets[row][0]}`,
  )) {
    const [label] = targets[rows[0]];
    const others = rowOf(sums, label).slice();
    for (const row of rows) rowOf(directions, row).forEach((value, i) => (others[i] -= value));
    // Rounding leaves a trace of a class that has no others.
    const length = Math.max(1e-2, Math.sqrt(dot(others, others)));
    for (const row of rows)
      rowOf(plausibilities, row)[label] =
        rowOf(scores, row)[label] + dot(rowOf(directions, row), others) / length - margins[row];
  }
  return plausibilities;
}

function sumsByClass(rows: Matrix, { targets, classCount }: Examples): Matrix {
  const sums = zeros(classCount, rows.columns);
  targets.forEach(([label], row) => addTo(rowOf(sums, label), rowOf(rows, row)));
  return sums;
}
