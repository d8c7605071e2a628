import { group, range } from 'd3-array';
import type { Work } from '../../common/control/work';
import { PACKED_BYTES, Regions } from '../../compute/regions';
import type { Item } from '../../domain/items/item';
import type { Extractor } from '../../features/extractor';
import type { Project } from '../../store/project';
import { featuresOf } from './item-features';

/** They are made with the features, by an extractor that finds them. */
export async function regionsOf(
  items: Item[],
  extractor: Extractor,
  project: Project,
  work: Work,
): Promise<Regions> {
  const described = project.cache.hashesWithFeatures(extractor.id);
  const lacking = items.filter(({ hash }) => !described.has(hash));
  await featuresOf(lacking, extractor, project, work);

  const places = group(range(items.length), (place) => items[place].hash);
  const bytes = new Uint8Array(items.length * PACKED_BYTES);
  for (const { hashes, bytes: packed } of project.cache.regions(extractor.id, (hash) => places.has(hash))) {
    hashes.forEach((hash, row) => {
      const own = packed.subarray(row * PACKED_BYTES, (row + 1) * PACKED_BYTES);
      for (const place of places.get(hash) ?? []) bytes.set(own, place * PACKED_BYTES);
    });
  }
  return new Regions(bytes);
}
