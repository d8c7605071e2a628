import type { Advance } from '../../common/control/work';
import { stackRows, type Matrix } from '../../compute/matrix';
import type { Item } from '../../domain/items/item';
import { extractStream } from '../../features/extract-stream';
import type { Extractor } from '../../features/extractor';
import { decode } from '../../images/decode';
import type { Pixels } from '../../images/pixels';
import type { Cache } from '../../store/cache';
import { readItemOrThumbnail } from '../item-file';

/** `alter` is given an item's pixels, and returns them changed and prepared for the extractor. */
export async function alteredFeaturesOf<Altered extends Item>(
  items: Altered[],
  extractor: Extractor,
  cache: Cache,
  alter: (pixels: Pixels, item: Altered) => Promise<Pixels>,
  advance: Advance,
): Promise<Matrix> {
  const alteredCopy = async (item: Altered): Promise<{ prepared: Pixels }> => ({
    prepared: await alter((await decode(await readItemOrThumbnail(item, cache))).pixels, item),
  });
  const parts: Matrix[] = [];
  for await (const { features } of extractStream(items, alteredCopy, extractor)) {
    parts.push(features);
    await advance(features.rows);
  }
  return stackRows(...parts);
}
