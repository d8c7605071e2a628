import { takeRows } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { withNoise } from '../../src/main/images/damage';
import { fashion } from './files';
import { selectionOf } from './selections';

/** What a strategy is given, from Fashion-MNIST. The pool's first `noisy` images are lost in noise. */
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
  const targets = known.map(({ label }) => [names.indexOf(label)]);
  return selectionOf(
    poolFeatures,
    { features, targets, classCount: names.length },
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
