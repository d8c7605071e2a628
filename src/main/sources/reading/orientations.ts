import pMap from 'p-map';
import type { Item } from '../../domain/items/item';
import type { Answer } from '../../formats/answers/answers';
import { CONCURRENCY } from '../../images/decode';
import { orientationOf } from '../../images/orientation';
import type { Cache } from '../../store/cache';
import { fileOf } from '../../store/items';
import { NO_FOLDER } from '../../store/sources';

/** Looks up the EXIF turn of each image whose boxes may have been drawn without it. */
export async function withOrientations<Entry extends Answer>(
  cache: Cache,
  entries: Entry[],
  itemOf: (entry: Entry) => (Pick<Item, 'folder' | 'path'> & { hash?: string }) | undefined,
): Promise<Entry[]> {
  if (!entries.some(mayBeTurned)) return entries;
  const knownOf = cache.orientationFinder();
  async function oriented(entry: Entry): Promise<Entry> {
    const item = mayBeTurned(entry) && itemOf(entry);
    if (!item || item.folder === NO_FOLDER) return entry;
    const known = item.hash === undefined ? undefined : knownOf(item.hash);
    const orientation = known === undefined ? await orientationOf(fileOf(item)) : known;
    return orientation ? { ...entry, canvas: { ...entry.canvas, orientation } } : entry;
  }
  return pMap(entries, oriented, { concurrency: CONCURRENCY });
}

function mayBeTurned({ canvas }: Answer): boolean {
  return canvas !== undefined && (canvas.seenAs !== 'upright' || canvas.size !== undefined);
}
