import { createWork } from '../../src/main/common/work';
import { takeRows, zeros } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { withNoise } from '../../src/main/images/damage';
import { findStrategy, optionsFor } from '../../src/main/selection/catalog';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { takePicks } from '../../src/main/selection/take-picks';
import { fashion } from './files';

export const itemsOf = (features) => ({ size: features.rows, features: async () => features });

/** What a strategy is given, from features alone. `labeled` are examples. */
export function selectionOf(pool, labeled, overrides = {}) {
  return {
    pool: itemsOf(pool),
    labeled: { ...labeled, features: async () => labeled.features, remember: (_key, compute) => compute() },
    pending: itemsOf(zeros(0, 0)),
    costs: EQUAL_COSTS,
    budget: { items: pool.rows },
    options: {},
    blockSize: 2000,
    seed: 0,
    work: createWork(),
    note: () => {},
    ...overrides,
  };
}

/** The same from Fashion-MNIST. The pool's first `noisy` images are drowned in noise. */
export async function fashionSelection({ pool, labeled, noisy = 0, ...overrides }) {
  const images = await fashion();
  const random = seeded(overrides.seed ?? 0, 'test noise');
  const extract = (pixels) => pixelExtractor(images[0].pixels).extract(pixels);
  const known = images.slice(0, labeled);
  const names = [...new Set(known.map(({ label }) => label))];
  const poolFeatures = await extract(
    images
      .slice(600, 600 + pool)
      .map(({ pixels }, row) => (row < noisy ? withNoise(pixels, 1, random) : pixels)),
  );
  const features = await extract(known.map(({ pixels }) => pixels));
  const damaged = await extract(known.map(({ pixels }) => withNoise(pixels, 0.2 + random(), random)));
  const classes = Int32Array.from(known, ({ label }) => names.indexOf(label));
  return selectionOf(
    poolFeatures,
    { features, classes, classCount: names.length },
    {
      images: {
        shape: { width: 28, height: 28, channels: 1 },
        poolPixels: async () => poolFeatures,
        labeledPixels: async () => features,
        damaged: async (rows) => takeRows(damaged, rows),
      },
      ...overrides,
    },
  );
}

/** The rows of the pool that a strategy picks. */
export async function pick(name, selection, overrides = {}) {
  const entry = findStrategy(name);
  const whole = { ...selection, ...overrides };
  whole.options = optionsFor(entry, whole.options);
  return (await takePicks(await (await entry.load()).prepare(whole), whole)).map(({ index }) => index);
}
