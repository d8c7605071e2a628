import { mean, range, sum } from 'd3-array';
import { fromRows } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { initialParameters } from '../../src/main/selection/dulo/deep-sets';
import { DULO_SETTINGS } from '../../src/main/selection/dulo/dulo';

export const SMALL_DULO = {
  ...DULO_SETTINGS,
  sampling: { ...DULO_SETTINGS.sampling, count: 200 },
  training: { ...DULO_SETTINGS.training, width: 16, epochs: 2 },
};

export function randomMatrix(rows, columns, seed) {
  return { rows, columns, data: normals(rows * columns, 1, seeded(seed)) };
}

/** Gaussian clouds, one a class, whose rows have a mean squared norm near 1. */
export function clouds(rows, columns, classCount, seed) {
  const random = seeded(seed);
  const centres = range(classCount).map((label) =>
    normals(columns, 0.5 / Math.sqrt(columns), seeded(0, label)),
  );
  const targets = range(rows).map((row) => [row % classCount]);
  const features = fromRows(
    targets.map(([label]) =>
      normals(columns, 0.85 / Math.sqrt(columns), random).map((value, i) => value + centres[label][i]),
    ),
  );
  return { features, targets, classes: Int32Array.from(targets.flat()), classCount };
}

/** Each tag that a row has moves it in a direction of that tag's own. `shares` say how common the tags are. */
export function taggedRows(rows, shares, seed, noise = 0.5) {
  const random = seeded(seed, 'tags');
  const directions = shares.map((_, tag) => normals(32, 1, seeded(0, 'tag', tag)));
  const targets = range(rows).map(() => range(shares.length).filter((tag) => random() < shares[tag]));
  const rowFor = (tags) =>
    normals(32, noise, random).map((value, i) => value + sum(tags, (tag) => directions[tag][i]));
  return { features: fromRows(targets.map(rowFor)), targets, classCount: shares.length };
}

export function untrainedModel(inputs, seed, pooling = 'mean') {
  const shape = { inputs, width: 16, pooling };
  return {
    shape,
    parameters: initialParameters(shape, seeded(seed)),
    sizes: { smallest: 4, largest: 50 },
    scoreMean: 0.5,
    scoreDeviation: 0.1,
    heldOut: [],
  };
}

export function largestDifference(a, b) {
  return Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));
}

export function meanDifference(a, b) {
  return mean(a, (value, i) => Math.abs(value - b[i]));
}
