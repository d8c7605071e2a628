import type { Work } from '../../../common/control/work';
import { dot, rowOf } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { extractStream } from '../../../features/extract-stream';
import { siglipExtractor } from '../../../features/siglip/encoders';
import { decode } from '../../../images/decode';
import type { Pixels } from '../../../images/pixels';
import { readItem } from '../../../sources/item-file';
import { itemsWithIds } from '../../../store/items';
import type { Project } from '../../../store/project';
import type { Hits } from '../contract';

/** Distinct pictures with SigLIP's directions for them, some at a time: first those that the cache has. One that cannot be read is left out. */
export async function* withDirections<Picture extends Item>(
  items: Picture[],
  { cache }: Project,
  work: Work,
): AsyncGenerator<{ item: Picture; direction: Float32Array }[]> {
  const extractor = siglipExtractor(work.notify);
  const awaited = new Map(items.map((item) => [item.hash, item]));
  yield [...cache.features(extractor.id, (hash) => awaited.has(hash))].flatMap(({ hashes, features }) =>
    hashes.flatMap((hash, row) => {
      const item = awaited.get(hash);
      return item && awaited.delete(hash) ? { item, direction: rowOf(features, row) } : [];
    }),
  );
  if (awaited.size === 0) return;

  async function prepare(item: Picture): Promise<{ item: Picture; prepared?: Pixels }> {
    // A file that is gone or away still has its thumbnail, which is nearly as large as SigLIP sees.
    const bytes = await readItem(item).catch(() => cache.thumbnail(item.hash)?.bytes);
    return { item, prepared: bytes && (await extractor.prepare((await decode(bytes)).pixels)) };
  }
  for await (const { batch, features } of extractStream(awaited.values(), prepare, extractor)) {
    const seen = batch.flatMap(({ item, prepared }) => (prepared ? item : []));
    cache.saveFeatures({ extractor: extractor.id, hashes: seen.map(({ hash }) => hash), features });
    yield seen.map((item, row) => ({ item, direction: rowOf(features, row) }));
  }
}

export async function scoreShortlist(
  project: Project,
  { direction, ids }: { direction: Float32Array; ids: number[] },
  work: Work,
  deliver: (exact: Hits) => void,
): Promise<void> {
  for await (const seen of withDirections(itemsWithIds(project.db, ids), project, work))
    deliver(
      seen.map(({ item, direction: own }) => ({ id: item.id, score: dot(own, direction), isExact: true })),
    );
}
