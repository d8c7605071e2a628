import { sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { stackRows } from '../../compute/matrix';
import type { Message } from '../../domain/values/message';
import { extractStream } from '../../features/extract-stream';
import type { Extractor, Extracted } from '../../features/extractor';
import type { Pixels } from '../../images/pixels';
import type { ImageSummary, KnownFile, KnownImage } from '../../store/cache';
import type { Project } from '../../store/project';

const COMMIT_EVERY_MS = 1000;

export interface ReadImage {
  known: KnownFile;
  /** Neither is there if the content was known already. */
  summary?: ImageSummary;
  prepared?: Pixels;
}

export interface Unreadable {
  file: string;
  problem: Message;
  prepared?: undefined;
}

export type ScannedFile = KnownFile | Unreadable;

/** Something to read, once there is a core free for it. */
export type Step = () => Promise<ReadImage | Unreadable>;

/** `hashes` are of the images that have a row of `features`. */
type ReadBatch = { images: ReadImage[]; hashes: string[]; features: Extracted };

/** Puts what is read into the cache. That stays done when the pass is stopped, and `onSaved` hears of it. */
export class Pass {
  private readonly described: Set<string> | undefined;

  constructor(
    readonly project: Project,
    readonly work: Work,
    readonly extractor?: Extractor,
    /** `left` is how many files the pass has yet to read. */
    readonly onSaved: (saved: KnownFile[], left: number) => unknown = () => {},
  ) {
    this.described = extractor && project.cache.hashesWithFeatures(extractor.id);
  }

  isDescribed(hash: string): boolean {
    return this.described?.has(hash) ?? true;
  }

  /** Of content that needs no decoding, as that of a moved or copied file does not. */
  recognise(hash: string): KnownImage | undefined {
    return this.isDescribed(hash) ? this.project.cache.knownImage(hash) : undefined;
  }

  /** `afterBatch` hears how many were read, and how many bytes they add to the cache. */
  async run(
    steps: Iterable<Step> | AsyncIterable<Step>,
    filesLeft: (readSoFar: number) => number,
    afterBatch: (images: number, bytes: number) => Promise<void>,
    leftAtEnd = 0,
  ): Promise<ScannedFile[]> {
    const readings: ScannedFile[] = [];
    const unsaved: ReadBatch[] = [];
    let due = 0;
    for await (const { batch, features } of extractStream(steps, (step) => step(), this.extractor)) {
      readings.push(...batch.map((attempt) => ('known' in attempt ? attempt.known : attempt)));
      const read = batch.filter((attempt) => 'known' in attempt);
      const hashes = read.flatMap(({ known, prepared }) => (prepared ? known.hash : []));
      // Without their pixels, which take far more memory.
      unsaved.push({ images: read.map(({ known, summary }) => ({ known, summary })), hashes, features });
      const thumbnailBytes = sum(read, ({ summary }) => summary?.thumbnail.bytes.length);
      const featureBytes = features.data.byteLength + (features.regions?.length ?? 0);
      // Before any progress is shown, so that whoever stops at the first sign of it has something.
      if (performance.now() >= due) {
        this.commit(unsaved.splice(0), Math.max(1, filesLeft(readings.length)));
        due = performance.now() + COMMIT_EVERY_MS;
      }
      await afterBatch(batch.length, thumbnailBytes + featureBytes);
    }
    this.commit(unsaved, leftAtEnd);
    return readings;
  }

  private commit(batches: ReadBatch[], left: number): void {
    const images = batches.flatMap((batch) => batch.images);
    const chunk = this.extractor && {
      extractor: this.extractor.id,
      hashes: batches.flatMap(({ hashes }) => hashes),
      features: stackRows(...batches.map(({ features }) => features)),
      regions: Buffer.concat(batches.flatMap(({ features }) => features.regions ?? [])),
    };
    this.project.cache.saveImages(images, chunk);
    const saved = images.map(({ known }) => known);
    this.onSaved(saved, left);
  }
}
