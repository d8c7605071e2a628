import pMap from 'p-map';
import { fromRows, type Matrix } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { chooseBuiltin, extractorFor, smallPixelsFor } from '../../src/main/features/choice';
import type { Extractor } from '../../src/main/features/extractor';
import { pixelExtractor } from '../../src/main/features/pixel-features';
import { damage } from '../../src/main/images/damage';
import type { Pixels, PixelShape } from '../../src/main/images/pixels';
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

export async function describerFor([first]: Example[]): Promise<Describer> {
  if ('row' in first) {
    return {
      features: (examples) =>
        Promise.resolve(fromRows(examples.map((example) => ('row' in example ? example.row : [])))),
    };
  }
  const choice = chooseBuiltin([await first.pixels()]);
  const shape = smallPixelsFor(choice);
  const views = { features: extractorFor(choice), pixels: pixelExtractor(shape) };
  const known = new Map<string, Float32Array>();

  async function rowsOf(examples: Example[], extractor: Extractor, damageSeed?: number): Promise<Matrix> {
    const rowFor = async (example: Example): Promise<Float32Array> => {
      const key = `${extractor.id} ${example.id} ${damageSeed}`;
      const pixels = async (): Promise<Pixels> => {
        const prepared = await extractor.prepare(await (example as { pixels(): Promise<Pixels> }).pixels());
        return damageSeed === undefined
          ? prepared
          : damage(prepared, seeded(damageSeed, 'damage', example.id));
      };
      const row = known.get(key) ?? (await extractor.extract([await pixels()])).data;
      known.set(key, row);
      return row;
    };
    return fromRows(await pMap(examples, rowFor, { concurrency: 8 }));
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
