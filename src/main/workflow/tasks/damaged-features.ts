import { pMapIterable } from 'p-map';
import { chunksOfStream } from '../../common/chunks';
import type { Work } from '../../common/work';
import { stackRows, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import type { Extractor } from '../../features/extractor';
import { damage } from '../../images/damage';
import { decode } from '../../images/decode';
import type { Pixels } from '../../images/pixels';
import type { Item } from '../../store/items';
import { readItem } from '../item-file';
import { CONCURRENCY, IMAGES_PER_BATCH } from './read-images';

/** The features of a randomly damaged copy of each item. */
export async function damagedFeaturesOf(
  items: Item[],
  extractor: Extractor,
  seed: number,
  work: Work,
): Promise<Matrix> {
  const advance = work.stage('Making damaged copies to learn from', items.length);
  const damagedCopy = async (item: Item): Promise<Pixels> => {
    const { pixels } = await decode(await readItem(item));
    return damage(await extractor.prepare(pixels), seeded(seed, 'damage', item.hash));
  };
  const parts: Matrix[] = [];
  for await (const copies of chunksOfStream(
    pMapIterable(items, damagedCopy, { concurrency: CONCURRENCY }),
    IMAGES_PER_BATCH,
  )) {
    parts.push(await extractor.extract(copies));
    await advance(copies.length);
  }
  return stackRows(...parts);
}
