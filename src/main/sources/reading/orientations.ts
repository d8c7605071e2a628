import pMap from 'p-map';
import sharp from 'sharp';
import type { Answer } from '../../formats/answers/answers';
import { CONCURRENCY } from '../../images/decode';

/** Looks up the EXIF turn of each image whose boxes may have been drawn without it. */
export async function withOrientations<Entry extends Answer>(
  entries: Entry[],
  fileOf: (entry: Entry) => string | undefined,
): Promise<Entry[]> {
  if (!entries.some(mayBeTurned)) return entries;
  async function oriented(entry: Entry): Promise<Entry> {
    const file = mayBeTurned(entry) && fileOf(entry);
    // The formats that sharp cannot open have no EXIF, and a file that is gone is reported elsewhere.
    const metadata = file
      ? await sharp(file, { limitInputPixels: false })
          .metadata()
          .catch(() => undefined)
      : undefined;
    return metadata?.orientation
      ? { ...entry, canvas: { ...entry.canvas, orientation: metadata.orientation } }
      : entry;
  }
  return pMap(entries, oriented, { concurrency: CONCURRENCY });
}

function mayBeTurned({ canvas }: Answer): boolean {
  return canvas !== undefined && (canvas.seenAs !== 'upright' || canvas.size !== undefined);
}
