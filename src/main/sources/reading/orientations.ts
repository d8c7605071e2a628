import pMap from 'p-map';
import sharp from 'sharp';
import type { Item } from '../../domain/items/item';
import type { Answer } from '../../formats/answers/answers';
import { CONCURRENCY } from '../../images/decode';
import { fileOf } from '../../store/items';
import { NO_FOLDER } from '../../store/sources';

/** Looks up the EXIF turn of each image whose boxes may have been drawn without it. */
export async function withOrientations<Entry extends Answer>(
  entries: Entry[],
  itemOf: (entry: Entry) => Pick<Item, 'folder' | 'path'> | undefined,
): Promise<Entry[]> {
  if (!entries.some(mayBeTurned)) return entries;
  async function oriented(entry: Entry): Promise<Entry> {
    const item = mayBeTurned(entry) && itemOf(entry);
    if (!item || item.folder === NO_FOLDER) return entry;
    // The formats that sharp cannot open have no EXIF, and a file that is gone is reported elsewhere.
    const metadata = await sharp(fileOf(item), { limitInputPixels: false })
      .metadata()
      .catch(() => undefined);
    return metadata?.orientation
      ? { ...entry, canvas: { ...entry.canvas, orientation: metadata.orientation } }
      : entry;
  }
  return pMap(entries, oriented, { concurrency: CONCURRENCY });
}

function mayBeTurned({ canvas }: Answer): boolean {
  return canvas !== undefined && (canvas.seenAs !== 'upright' || canvas.size !== undefined);
}
