import type { Work } from '../../common/control/work';
import {
  patchCount,
  pixelsOf,
  TOKEN_WIDTH,
  type PatchGrid,
  type PatchTokens,
} from '../../compute/patch-tokens';
import type { Item } from '../../domain/items/item';
import { extractStream } from '../../features/extract-stream';
import { patchExtractor } from '../../features/model-extractors';
import { decodeAt } from '../../images/decode';
import type { Cache } from '../../store/cache';
import { readItem } from '../item-file';

const SHELF_BYTES = 4e9;
/** A pass over more images than fit this share of the shelf would push those of the labels out. */
const SHARE_FOR_A_PASS = 0.25;

/** Gives each item's tokens, in no order, with its place. Those that the cache lacks are made from the images. */
export type TokenSource = (
  items: Item[],
  stage: string,
  kind?: { areLabeled: boolean },
) => AsyncGenerator<[place: number, tokens: PatchTokens]>;

export function tokenSource(cache: Cache, grid: PatchGrid, work: Work): TokenSource {
  const [extractor, shelf] = [patchExtractor(grid, work.notify), cache.shelf('tokens', SHELF_BYTES)];
  const keyOf = ({ hash }: Item): string => `${extractor.id} ${hash}`;

  return async function* (items, stage, kind) {
    const advance = work.stage(stage, items.length);
    const lacking: number[] = [];
    for (const [place, item] of items.entries()) {
      const bytes = shelf.take(keyOf(item));
      if (bytes) yield [place, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)];
      else lacking.push(place);
      await advance(bytes ? 1 : 0);
    }
    if (lacking.length === 0) return;

    const areKept =
      kind?.areLabeled ?? items.length * patchCount(grid) * TOKEN_WIDTH <= SHARE_FOR_A_PASS * SHELF_BYTES;
    const prepare = async (place: number) => ({
      place,
      prepared: await decodeAt(await readItem(items[place]), pixelsOf(grid)),
    });
    const making = work.stage(stage, lacking.length);
    for await (const { batch, features } of extractStream(lacking, prepare, extractor)) {
      const [[{ place }], tokens] = [batch, new Int8Array(features.data)];
      if (areKept) shelf.put(keyOf(items[place]), tokens);
      yield [place, tokens];
      await making();
    }
  };
}
