import { readFile, stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { chunksOf } from '../../common/chunks';
import { digest } from '../../common/digest';
import { codeOf } from '../../common/errors';
import type { Work } from '../../common/work';
import type { Extractor } from '../../features/extractor';
import { decode, UnreadableImage } from '../../images/decode';
import { thumbnailOf } from '../../images/encode';
import type { Pixels } from '../../images/pixels';
import { whyNotOpened } from '../../images/scan';
import type { Cache, KnownFile, Thumbnail } from '../../store/cache';

export type Reading = KnownFile | { problem: string };

const FILES_PER_COMMIT = 256;
export const CONCURRENCY = 2 * availableParallelism();

/**
 * Sees that the cache has each file's hash, thumbnail and features. A file is read once for all three, and
 * not at all if it is unchanged. What is done stays done when the pass is stopped.
 */
export async function readImages(
  files: string[],
  extractor: Extractor,
  cache: Cache,
  work: Work,
): Promise<Reading[]> {
  const readings = await recall(files, extractor, cache, work);
  const unread = files.filter((file) => !readings.has(file));
  const advance = unread.length > 0 ? work.stage('Reading images', unread.length) : undefined;

  for (const chunk of chunksOf(unread, FILES_PER_COMMIT)) {
    const images: ReadImage[] = [];
    const readOne = async (file: string): Promise<void> => {
      try {
        images.push(await readImage(file, extractor));
      } catch (error) {
        readings.set(file, { problem: whyUnreadable(error) });
      }
      await advance?.();
    };
    await pMap(chunk, readOne, { concurrency: CONCURRENCY });
    if (images.length === 0) continue;
    const features = await extractor.extract(images.map(({ prepared }) => prepared));
    cache.saveImages(images, extractor.id, features);
    for (const { known } of images) readings.set(known.file, known);
  }
  return files.flatMap((file) => readings.get(file) ?? []);
}

async function recall(
  files: string[],
  extractor: Extractor,
  cache: Cache,
  work: Work,
): Promise<Map<string, Reading>> {
  const advance = work.stage('Checking for changes', files.length);
  const described = cache.hashesWithFeatures(extractor.id);
  const readings = new Map<string, Reading>();
  for (const chunk of chunksOf(files, FILES_PER_COMMIT)) {
    const checks = cache.knownFiles(chunk).map(async (known) => {
      const stamp = await stampOf(known.file).catch(() => undefined);
      if (stamp === known.stamp && described.has(known.hash)) readings.set(known.file, known);
    });
    await Promise.all(checks);
    await advance(chunk.length);
  }
  return readings;
}

interface ReadImage {
  known: KnownFile;
  thumbnail: Thumbnail;
  prepared: Pixels;
}

async function readImage(file: string, extractor: Extractor): Promise<ReadImage> {
  // Stamped first: a file that is written meanwhile is then read again next time.
  const stamp = await stampOf(file);
  const bytes = await readFile(file);
  const { pixels, width, height } = await decode(bytes);
  const [thumbnail, prepared] = await Promise.all([thumbnailOf(pixels), extractor.prepare(pixels)]);
  return { known: { file, stamp, hash: digest(bytes), width, height }, thumbnail, prepared };
}

/** The change time is there because copying tools restore the modification time. */
async function stampOf(file: string): Promise<string> {
  const { size, mtimeMs, ctimeMs } = await stat(file);
  return `${size} ${mtimeMs} ${ctimeMs}`;
}

function whyUnreadable(error: unknown): string {
  if (error instanceof UnreadableImage) return error.message;
  if (codeOf(error)) return whyNotOpened(error);
  throw error;
}
