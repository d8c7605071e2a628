import { mean, range } from 'd3-array';
import { createWork } from '../../src/main/common/work';
import { fromRows, takeRows } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { withNoise } from '../../src/main/images/damage';
import { initialParameters } from '../../src/main/learning/deep-sets';
import { DULO_SETTINGS } from '../../src/main/selection/dulo';
import { fashion } from './files';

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
  const classes = Int32Array.from(range(rows), (row) => row % classCount);
  const features = fromRows(
    [...classes].map((label) =>
      normals(columns, 0.85 / Math.sqrt(columns), random).map((value, i) => value + centres[label][i]),
    ),
  );
  return { features, classes, classCount };
}

export function untrainedModel(inputs, seed) {
  const shape = { inputs, width: 16 };
  return {
    shape,
    parameters: initialParameters(shape, seeded(seed)),
    sizes: { smallest: 4, largest: 50 },
    scoreMean: 0.5,
    scoreDeviation: 0.1,
    heldOutFit: 0,
  };
}

export function largestDifference(a, b) {
  return Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));
}

export function meanDifference(a, b) {
  return mean(a, (value, i) => Math.abs(value - b[i]));
}

/** What a strategy is given, from Fashion-MNIST. The pool's first `noisy` images are drowned in noise. */
export async function fashionSelection({
  pool,
  labeled,
  noisy = 0,
  seed = 0,
  blockSize = 2000,
  work = createWork(),
}) {
  const images = await fashion();
  const random = seeded(seed, 'test noise');
  const extract = (pixels) => pixelExtractor(images[0].pixels).extract(pixels);
  const known = images.slice(0, labeled);
  const names = [...new Set(known.map(({ label }) => label))];
  const poolFeatures = await extract(
    images
      .slice(600, 600 + pool)
      .map(({ pixels }, row) => (row < noisy ? withNoise(pixels, 1, random) : pixels)),
  );
  const features = await extract(known.map(({ pixels }) => pixels));
  const corrupted = await extract(known.map(({ pixels }) => withNoise(pixels, 0.2 + random(), random)));
  return {
    pool: { size: pool, features: async () => poolFeatures },
    labeled: {
      classes: Int32Array.from(known, ({ label }) => names.indexOf(label)),
      classCount: names.length,
      features: async () => features,
      corruptedFeatures: async (rows) => takeRows(corrupted, rows),
      remember: (_key, compute) => compute(),
    },
    blockSize,
    seed,
    work,
  };
}
