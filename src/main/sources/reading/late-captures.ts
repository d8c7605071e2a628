import pMap from 'p-map';
import sharp from 'sharp';
import { chunksOf } from '../../common/collections/chunks';
import type { Work } from '../../common/control/work';
import { captureIn } from '../../images/capture';
import { CONCURRENCY } from '../../images/decode';
import type { Cache, KnownFile } from '../../store/cache';
import type { FileReading } from './pass';

const FILES_A_COMMIT = 1000;

/** Looks in the headers of the images that the first release read, which kept no EXIF. */
export async function withCaptures(
  readings: FileReading[],
  cache: Cache,
  work: Work,
): Promise<FileReading[]> {
  const lacking = readings.filter(
    (reading): reading is KnownFile => 'capture' in reading && reading.capture === null,
  );
  if (lacking.length === 0) return readings;
  const advance = work.stage('Reading EXIF', lacking.length);
  async function fillIn(known: KnownFile): Promise<{ known: KnownFile }> {
    // The formats that sharp cannot open have no EXIF.
    const metadata = await sharp(known.file, { limitInputPixels: false })
      .metadata()
      .catch(() => undefined);
    await advance();
    return { known: Object.assign(known, { capture: JSON.stringify(captureIn(metadata?.exif)) }) };
  }
  for (const some of chunksOf(lacking, FILES_A_COMMIT))
    cache.saveImages(await pMap(some, fillIn, { concurrency: CONCURRENCY }));
  return readings;
}
