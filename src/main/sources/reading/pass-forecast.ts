import { statfsSync } from 'node:fs';
import type { Work } from '../../common/control/work';
import { count, roughDuration, size } from '../../common/messages/words';

const WATCH_MS = 1500;
const WORTH_SAYING_SECONDS = 15;
/** What an image takes in the databases besides its thumbnail and features. */
const BOOKKEEPING_BYTES = 800;

/**
 * Returns a function to tell of each batch of a pass. From the first few, which are a random sample, it says
 * once how much time and disk the whole will take.
 */
export function passForecaster(
  files: number,
  cacheFolder: string,
  work: Work,
): (images: number, bytes: number) => void {
  // The first batch has the model's start in it, so the clock runs from its end.
  let watched: { since: number; images: number; bytes: number } | undefined;
  let said = false;
  return (images, bytes) => {
    if (said) return;
    if (!watched) return void (watched = { since: performance.now(), images: 0, bytes: 0 });
    watched.images += images;
    watched.bytes += bytes + images * BOOKKEEPING_BYTES;
    const elapsed = performance.now() - watched.since;
    if (elapsed < WATCH_MS) return;

    said = true;
    const [seconds, needed] = [elapsed / 1000, watched.bytes].map(
      (amount) => (amount * files) / (watched?.images ?? 1),
    );
    const { bavail, bsize } = statfsSync(cacheFolder);
    const lack = needed > bavail * bsize ? `, but only ${size(bavail * bsize)} are free` : '';
    if (seconds < WORTH_SAYING_SECONDS && !lack) return;
    work.notify(
      `Reading ${count(files, 'image')} will take about ${roughDuration(seconds)} and ${size(needed)} of disk${lack}. You can stop at any time, and select from what is done.`,
      { passing: true },
    );
  };
}
