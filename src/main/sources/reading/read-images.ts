import { sum } from 'd3-array';
import { chunksOf } from '../../common/chunks';
import type { Work } from '../../common/work';
import { stackRows } from '../../compute/matrix';
import { seeded, shuffled } from '../../compute/random';
import { extractStream } from '../../features/extract-stream';
import type { Extracted, Extractor } from '../../features/extractor';
import type { Cache, KnownFile } from '../../store/cache';
import type { Project } from '../../store/project';
import { passForecaster } from './pass-forecast';
import { readImage, stampOf, type ReadImage, type Unreadable } from './read-image';

export type FileReading = KnownFile | Unreadable;

const COMMIT_EVERY_MS = 1000;
const FILES_PER_CHECK = 256;

/**
 * Sees that the cache has each file's hash, thumbnail, quality signals and features. A file is read once for
 * them all, and not at all if it is unchanged. The order is random, so what is done at any time is a fair
 * sample; it stays done when the pass is stopped, and `onSaved` hears of it.
 */
export async function readImages(
  files: string[],
  extractor: Extractor | undefined,
  { cache, folder }: Project,
  work: Work,
  onSaved: (saved: KnownFile[], left: number) => void = () => {},
): Promise<FileReading[]> {
  const described = extractor && cache.hashesWithFeatures(extractor.id);
  const isDescribed = (hash: string): boolean => described?.has(hash) ?? true;
  const recalled = (await unchangedFiles(files, cache, work)).filter(({ hash }) => isDescribed(hash));
  const readings = new Map<string, FileReading>(recalled.map((known) => [known.file, known]));
  const unread = shuffled(
    files.filter((file) => !readings.has(file)),
    seeded(0, 'reading order'),
  );

  if (unread.length > 0) {
    onSaved(recalled, unread.length);
    const advance = work.stage('Reading images', unread.length);
    const forecast = passForecaster(unread.length, folder, (notice) =>
      work.notify(notice, { passing: true }),
    );
    const recognise = (hash: string) => (isDescribed(hash) ? cache.knownImage(hash) : undefined);
    const read = (file: string) => readImage(file, extractor, recognise);
    const piece = new Piece(cache, extractor);
    let left = unread.length;

    for await (const { batch, features } of extractStream(unread, read, extractor)) {
      for (const attempt of batch) {
        const reading = 'known' in attempt ? attempt.known : attempt;
        readings.set(reading.file, reading);
      }
      forecast(
        batch.length,
        piece.add(
          batch.filter((attempt) => 'known' in attempt),
          features,
        ),
      );
      left -= batch.length;
      if (left === 0 || piece.isDue()) onSaved(piece.commit(), left);
      await advance(batch.length);
    }
  }
  return files.flatMap((file) => readings.get(file) ?? []);
}

/** What has been read since the last commit. */
class Piece {
  private readonly images: ReadImage[] = [];
  private readonly hashes: string[] = [];
  private readonly features: Extracted[] = [];
  private due = 0;

  constructor(
    private readonly cache: Cache,
    private readonly extractor: Extractor | undefined,
  ) {}

  /** Returns how many bytes they add to the cache. */
  add(images: ReadImage[], features: Extracted): number {
    this.features.push(features);
    this.hashes.push(...images.flatMap(({ known, prepared }) => (prepared ? known.hash : [])));
    this.images.push(...images.map(({ known, summary }) => ({ known, summary })));
    return (
      sum(images, ({ summary }) => summary?.thumbnail.bytes.length) +
      features.data.byteLength +
      (features.regions?.length ?? 0)
    );
  }

  isDue(): boolean {
    return performance.now() >= this.due;
  }

  commit(): KnownFile[] {
    const [images, hashes, parts] = [this.images.splice(0), this.hashes.splice(0), this.features.splice(0)];
    const chunk = {
      hashes,
      features: stackRows(...parts),
      regions: Buffer.concat(parts.flatMap(({ regions }) => regions ?? [])),
    };
    this.cache.saveImages(images, this.extractor && { extractor: this.extractor.id, ...chunk });
    this.due = performance.now() + COMMIT_EVERY_MS;
    return images.map(({ known }) => known);
  }
}

async function unchangedFiles(files: string[], cache: Cache, work: Work): Promise<KnownFile[]> {
  const advance = work.stage('Checking for changes', files.length);
  const unchanged: KnownFile[] = [];
  for (const chunk of chunksOf(files, FILES_PER_CHECK)) {
    const known = cache.knownFiles(chunk);
    const stamps = await Promise.all(known.map(({ file }) => stampOf(file).catch(() => undefined)));
    unchanged.push(...known.filter(({ stamp }, place) => stamp === stamps[place]));
    await advance(chunk.length);
  }
  return unchanged;
}
