import type { Work } from '../../../common/control/work';
import { type Matrix, rowOf, fromRows, dot } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { extractStream } from '../../../features/extract-stream';
import { siglipExtractor } from '../../../features/siglip/encoders';
import { decode } from '../../../images/decode';
import type { Pixels } from '../../../images/pixels';
import { readItem } from '../../../sources/item-file';
import { itemsWithIds } from '../../../store/items';
import type { Project } from '../../../store/project';
import type { ExactScores } from '../hits';

/** SigLIP's directions for distinct pictures, some at a time: first those that the cache has. One that cannot be read is left out. */
export async function* directionsFor(
  items: Item[],
  { cache }: Project,
  work: Work,
): AsyncGenerator<{ items: Item[]; directions: Matrix }> {
  const extractor = siglipExtractor(work.notify);
  const awaited = new Map(items.map((item) => [item.hash, item]));
  const [known, rows] = [[] as Item[], [] as Float32Array[]];
  for (const { hashes, features } of cache.features(extractor.id, (hash) => awaited.has(hash))) {
    hashes.forEach((hash, row) => {
      const item = awaited.get(hash);
      if (item && awaited.delete(hash)) rows[known.push(item) - 1] = rowOf(features, row);
    });
  }
  yield { items: known, directions: fromRows(rows) };
  if (awaited.size === 0) return;

  async function prepare(item: Item): Promise<{ item: Item; prepared?: Pixels }> {
    // A file that is gone or away still has its thumbnail, which is nearly as large as SigLIP sees.
    const bytes = await readItem(item).catch(() => cache.thumbnail(item.hash)?.bytes);
    return { item, prepared: bytes && (await extractor.prepare((await decode(bytes)).pixels)) };
  }
  for await (const { batch, features } of extractStream(awaited.values(), prepare, extractor)) {
    const seen = batch.flatMap(({ item, prepared }) => (prepared ? item : []));
    cache.saveFeatures({ extractor: extractor.id, hashes: seen.map(({ hash }) => hash), features });
    yield { items: seen, directions: features };
  }
}

export async function* exactScores(
  items: Item[],
  direction: Float32Array,
  project: Project,
  work: Work,
): AsyncGenerator<ExactScores> {
  for await (const { items: some, directions } of directionsFor(items, project, work))
    yield some.map(({ id }, row) => [id, dot(rowOf(directions, row), direction)]);
}

export async function scoreShortlist(
  project: Project,
  { direction, ids }: { direction: Float32Array; ids: number[] },
  work: Work,
  deliver: (scores: ExactScores) => void,
): Promise<void> {
  for await (const scores of exactScores(itemsWithIds(project.db, ids), direction, project, work))
    deliver(scores);
}
