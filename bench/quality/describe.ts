import { join } from 'node:path';
import { flagsOf, type ImageFacts } from '../../src/main/analysis/survey/image-scores';
import { digest } from '../../src/main/common/digest';
import { fromRows, rowOf, type Matrix } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { chooseBuiltin, smallPixelsFor, type RunnableChoice } from '../../src/main/features/choice';
import { extractStream } from '../../src/main/features/extract-stream';
import type { Extractor } from '../../src/main/features/extractor';
import { extractorFor } from '../../src/main/features/extractors';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { damage } from '../../src/main/images/damage';
import type { Pixels, PixelShape } from '../../src/main/images/pixels';
import { qualityOf } from '../../src/main/images/quality';
import { sketchOf } from '../../src/main/images/sketch';
import { weigh, weighLayers, type Weighing } from '../../src/main/learning/heads/layer-weights';
import { Cache, type FeatureChunk } from '../../src/main/store/cache';
import { targetsOf } from '../../src/tasks/training-labels';
import { cacheFolder } from '../support/places';
import { labelOf, type Example } from './example';

/** Examples as the product would see them. */
export interface Describer {
  /** Without any middle layers, as release 2 had them. */
  features: (examples: Example[]) => Promise<Matrix>;
  /** With them, as these labels weigh them. */
  weighedBy(labeled: Example[], groups?: Int32Array): Promise<Weighed>;
  /** Rows of a table have none. */
  images?: {
    shape: PixelShape;
    pixels(examples: Example[]): Promise<Matrix>;
    flags(examples: Example[]): Promise<Uint8Array>;
    /** Their features are not yet weighed. */
    damaged(examples: Example[], as: 'features' | 'pixels', seed: number): Promise<Matrix>;
  };
}

export type Weighed = Pick<Describer, 'features'> & { weighing: Weighing };

/** The cache holds features, so what Health measures of an image is kept as a row of them. */
const FACTS = ['width', 'height', 'shadows', 'highlights', 'contrast', 'sharpness', 'noise'] as const;
const factExtractor: Extractor = {
  id: 'facts',
  prepare: (pixels) => Promise.resolve(pixels),
  extract(images) {
    const rowFor = (pixels: Pixels): number[] => {
      const facts = { ...pixels, ...qualityOf(pixels) };
      return [...FACTS.map((name) => facts[name]), ...sketchOf(pixels)];
    };
    return Promise.resolve(fromRows(images.map(rowFor)));
  },
};

function factsIn(row: Float32Array): ImageFacts {
  const named = Object.fromEntries(FACTS.map((name, place) => [name, row[place]]));
  return { ...named, sketch: Uint8Array.from(row.subarray(FACTS.length)) } as ImageFacts;
}

function describing(rowsOf: Describer['features'], middle: number): Describer {
  const by = (weighing: Weighing) => async (examples: Example[]) => weigh(await rowsOf(examples), weighing);
  return {
    features: by({ means: new Float32Array(middle), factor: 0 }),
    async weighedBy(labeled, groups = Int32Array.from(labeled.keys())) {
      const { names, targets } = targetsOf(labeled.map(labelOf));
      const examples = { features: await rowsOf(labeled), targets, classCount: names.length };
      const weighing = await weighLayers(examples, groups, middle);
      return { weighing, features: by(weighing) };
    },
  };
}

/** By default with the built-in features. A model's are slow to make, so they are kept on disk. */
export async function describerFor(
  [first]: Example[],
  model?: RunnableChoice | Extractor,
): Promise<Describer> {
  if ('row' in first) {
    return describing(
      (examples) =>
        Promise.resolve(fromRows(examples.map((example) => ('row' in example ? example.row : [])))),
      0,
    );
  }
  const choice = model && 'kind' in model ? model : chooseBuiltin([await first.pixels()]);
  const shape = smallPixelsFor(choice);
  const views = {
    features: model && 'id' in model ? model : extractorFor(choice, console.error),
    pixels: pixelExtractor(shape),
  };
  const cache = model && new Cache(join(cacheFolder('features'), 'cache.db'));
  const known = new Map<string, Float32Array>();
  const learn = ({ hashes, features }: FeatureChunk): void =>
    hashes.forEach((hash, row) => known.set(hash, rowOf(features, row)));
  for (const { id } of [views.features, factExtractor])
    for (const chunk of cache?.features(id, () => true) ?? []) learn(chunk);

  async function rowsOf(examples: Example[], extractor: Extractor, damageSeed?: number): Promise<Matrix> {
    const keyOf = ({ id }: Example): string => digest(`${extractor.id} ${id} ${damageSeed}`);
    const prepare = async (example: Example): Promise<{ key: string; prepared: Pixels }> => {
      const sound = await extractor.prepare(await (example as { pixels(): Promise<Pixels> }).pixels());
      const prepared =
        damageSeed === undefined ? sound : await damage(sound, seeded(damageSeed, 'damage', example.id));
      return { key: keyOf(example), prepared };
    };
    const lacking = examples.filter((example) => !known.has(keyOf(example)));
    for await (const { batch, features } of extractStream(lacking, prepare, extractor)) {
      const chunk = { extractor: extractor.id, hashes: batch.map(({ key }) => key), features };
      cache?.saveFeatures(chunk);
      learn(chunk);
    }
    return fromRows(examples.map((example) => known.get(keyOf(example)) as Float32Array));
  }

  return {
    ...describing((examples) => rowsOf(examples, views.features), views.features.middleColumns ?? 0),
    images: {
      shape,
      pixels: (examples) => rowsOf(examples, views.pixels),
      async flags(examples) {
        const facts = await rowsOf(examples, factExtractor);
        return flagsOf(examples.map((_, row) => factsIn(rowOf(facts, row))));
      },
      damaged: (examples, as, seed) => rowsOf(examples, views[as], seed),
    },
  };
}
