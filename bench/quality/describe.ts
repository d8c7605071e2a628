import { join } from 'node:path';
import { pMapIterable } from 'p-map';
import { chunksOfStream } from '../../src/main/common/chunks';
import { digest } from '../../src/main/common/digest';
import { fromRows, rowOf, type Matrix } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { chooseBuiltin, chooseDinov2, smallPixelsFor } from '../../src/main/features/choice';
import type { Extractor } from '../../src/main/features/extractor';
import { extractorFor } from '../../src/main/features/extractors';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { damage } from '../../src/main/images/damage';
import type { Pixels, PixelShape } from '../../src/main/images/pixels';
import { Cache, type FeatureChunk } from '../../src/main/store/cache';
import { cacheFolder } from '../support/places';
import type { Example } from './datasets';

/** Examples as the product would see them. */
export interface Describer {
  features(examples: Example[]): Promise<Matrix>;
  /** Rows of a table have none. */
  images?: {
    shape: PixelShape;
    pixels(examples: Example[]): Promise<Matrix>;
    damaged(examples: Example[], as: 'features' | 'pixels', seed: number): Promise<Matrix>;
  };
}

const IMAGES_PER_BATCH = 16;

/** Pretrained features are slow to make, so they are kept on disk. */
export async function describerFor([first]: Example[], pretrained = false): Promise<Describer> {
  if ('row' in first) {
    return {
      features: (examples) =>
        Promise.resolve(fromRows(examples.map((example) => ('row' in example ? example.row : [])))),
    };
  }
  const choice = (pretrained ? chooseDinov2 : chooseBuiltin)([await first.pixels()]);
  const shape = smallPixelsFor(choice);
  const views = { features: extractorFor(choice, console.error), pixels: pixelExtractor(shape) };
  const cache = pretrained ? new Cache(join(cacheFolder('features'), 'cache.db')) : undefined;
  const known = new Map<string, Float32Array>();
  const learn = ({ hashes, features }: FeatureChunk): void =>
    hashes.forEach((hash, row) => known.set(hash, rowOf(features, row)));
  for (const chunk of cache?.features(views.features.id, () => true) ?? []) learn(chunk);

  async function rowsOf(examples: Example[], extractor: Extractor, damageSeed?: number): Promise<Matrix> {
    const keyOf = ({ id }: Example): string => digest(`${extractor.id} ${id} ${damageSeed}`);
    const prepare = async (example: Example): Promise<[string, Pixels]> => {
      const prepared = await extractor.prepare(await (example as { pixels(): Promise<Pixels> }).pixels());
      return [
        keyOf(example),
        damageSeed === undefined
          ? prepared
          : await damage(prepared, seeded(damageSeed, 'damage', example.id)),
      ];
    };
    const lacking = pMapIterable(
      examples.filter((example) => !known.has(keyOf(example))),
      prepare,
      { concurrency: 8 },
    );
    for await (const batch of chunksOfStream(lacking, IMAGES_PER_BATCH)) {
      const chunk = {
        extractor: extractor.id,
        hashes: batch.map(([key]) => key),
        features: await extractor.extract(batch.map(([, pixels]) => pixels)),
      };
      cache?.saveFeatures(chunk);
      learn(chunk);
    }
    return fromRows(examples.map((example) => known.get(keyOf(example)) as Float32Array));
  }

  return {
    features: (examples) => rowsOf(examples, views.features),
    images: {
      shape,
      pixels: (examples) => rowsOf(examples, views.pixels),
      damaged: (examples, as, seed) => rowsOf(examples, views[as], seed),
    },
  };
}
