import pMap from 'p-map';
import { chunksOf } from '../../common/chunks';
import type { Work } from '../../common/work';
import { fromRows, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import type { Extractor } from '../../features/extractor';
import { damage } from '../../images/damage';
import { decode } from '../../images/decode';
import type { Pixels } from '../../images/pixels';
import type { Cache } from '../../store/cache';
import { fileOf, type Item } from '../../store/items';
import { notAsAdded, readItem } from '../item-file';
import { CONCURRENCY, readImages } from './read-images';

const DAMAGED_AT_ONCE = 64;

/** A row for each item. Features that the cache lacks are made again from the files. */
export async function featuresOf(
  items: Item[],
  extractor: Extractor,
  cache: Cache,
  work: Work,
): Promise<Matrix> {
  const described = cache.hashesWithFeatures(extractor.id);
  const lacking = items.filter(({ hash }) => !described.has(hash));
  if (lacking.length > 0) {
    const readings = await readImages(lacking.map(fileOf), extractor, cache, work);
    readings.forEach((reading, place) => {
      if ('problem' in reading || reading.hash !== lacking[place].hash) throw notAsAdded(lacking[place]);
    });
  }

  const rowsOf = new Map<string, number[]>();
  items.forEach(({ hash }, row) => rowsOf.set(hash, [...(rowsOf.get(hash) ?? []), row]));
  let matrix: Matrix | undefined;
  for (const [hash, features] of cache.features(extractor.id, (wanted) => rowsOf.has(wanted))) {
    matrix ??= zeros(items.length, features.length);
    for (const row of rowsOf.get(hash) ?? []) matrix.data.set(features, row * features.length);
  }
  return matrix ?? zeros(0, 0);
}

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
    const copy = await damage(await extractor.prepare(pixels), seeded(seed, 'damage', item.hash));
    await advance();
    return copy;
  };
  const rows: Float32Array[] = [];
  for (const chunk of chunksOf(items, DAMAGED_AT_ONCE)) {
    const features = await extractor.extract(await pMap(chunk, damagedCopy, { concurrency: CONCURRENCY }));
    rows.push(...chunk.map((_, row) => rowOf(features, row)));
  }
  return fromRows(rows);
}
