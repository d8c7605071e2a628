import { chunksOf } from '../../common/collections/chunks';
import type { Work } from '../../common/control/work';
import { seeded, shuffled } from '../../compute/random';
import { frameAt, wholeFileOf } from '../../domain/items/frame';
import type { Cache, KnownFile } from '../../store/cache';
import type { Pass, ScannedFile, Step } from './pass';
import { passForecaster } from './pass-forecast';
import { namedFrames } from './read-clips';
import { readImage, stampOf } from './read-image';

const FILES_PER_CHECK = 256;

/**
 * Sees that the cache has the hash, thumbnail, quality signals and features of each file or frame. A file is read
 * once for all that is needed of it, and not at all if it is unchanged. The order is random, so what is done at any
 * time is a fair sample. `later` is how many files the pass has after these.
 */
export async function readImages(files: string[], pass: Pass, later = 0): Promise<ScannedFile[]> {
  const { project, work } = pass;
  const recalled = (await unchangedFiles(files, project.cache, work)).filter(({ hash }) =>
    pass.isDescribed(hash),
  );
  const readings = new Map<string, ScannedFile>(recalled.map((known) => [known.file, known]));
  const unread = shuffled(
    files.filter((file) => !readings.has(file)),
    seeded(0, 'reading order'),
  );

  if (unread.length > 0) {
    const filesLeft = (readSoFar: number): number => unread.length + later - readSoFar;
    pass.onSaved(recalled, filesLeft(0));
    const advance = work.stage('Reading images', unread.length);
    const forecast = passForecaster(unread.length, project.folder, work);
    async function* steps(): AsyncGenerator<Step> {
      for (const file of unread) if (!frameAt(file)) yield () => readImage(file, pass);
      yield* namedFrames(
        unread.flatMap((file) => frameAt(file) ?? []),
        pass,
      );
    }
    async function afterBatch(images: number, bytes: number): Promise<void> {
      forecast(images, bytes);
      await advance(images);
    }
    for (const reading of await pass.run(steps(), filesLeft, afterBatch, later))
      readings.set(reading.file, reading);
  }
  return files.map((file) => readings.get(file) ?? { file, problem: 'Its video has no such frame.' });
}

async function unchangedFiles(files: string[], cache: Cache, work: Work): Promise<KnownFile[]> {
  const advance = work.stage('Checking for changes', files.length);
  const unchanged: KnownFile[] = [];
  for (const chunk of chunksOf(files, FILES_PER_CHECK)) {
    const known = cache.knownFiles(chunk);
    const stamps = await Promise.all(
      known.map(({ file }) => stampOf(wholeFileOf(file)).catch(() => undefined)),
    );
    unchanged.push(...known.filter(({ stamp }, place) => stamp === stamps[place]));
    await advance(chunk.length);
  }
  return unchanged;
}
