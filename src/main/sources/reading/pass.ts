import { sum } from 'd3-array';
import type { Work } from '../../common/control/work';
import { stackRows } from '../../compute/matrix';
import { extractStream } from '../../features/extract-stream';
import type { Extractor, Extracted } from '../../features/extractor';
import type { KnownFile, KnownImage, Cache } from '../../store/cache';
import type { Project } from '../../store/project';
import type { Unreadable, ReadImage } from './read-image';

const COMMIT_EVERY_MS = 1000;

export type FileReading = KnownFile | Unreadable;

/** Something to read, once there is a core free for it. */
export type Step = () => Promise<ReadImage | Unreadable>;

/** Puts what is read into the cache. That stays done when the pass is stopped, and `onSaved` hears of it. */
export class Pass {
  private readonly described: Set<string> | undefined;

  constructor(
    readonly extractor: Extractor | undefined,
    readonly project: Project,
    readonly work: Work,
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

  /** `afterBatch` hears how many were read, and how many bytes they add to the cache. It says how many files are left. */
  async run(
    steps: Iterable<Step> | AsyncIterable<Step>,
    afterBatch: (images: number, bytes: number) => Promise<number>,
    leftAtEnd = 0,
  ): Promise<FileReading[]> {
    const readings: FileReading[] = [];
    const piece = new Piece(this.project.cache, this.extractor);
    for await (const { batch, features } of extractStream(steps, (step) => step(), this.extractor)) {
      readings.push(...batch.map((attempt) => ('known' in attempt ? attempt.known : attempt)));
      const bytes = piece.add(
        batch.filter((attempt) => 'known' in attempt),
        features,
      );
      const left = await afterBatch(batch.length, bytes);
      if (piece.isDue()) this.onSaved(piece.commit(), Math.max(1, left));
    }
    this.onSaved(piece.commit(), leftAtEnd);
    return readings;
  }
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
