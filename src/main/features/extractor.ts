import type { Matrix } from '../compute/matrix';
import type { Pixels } from '../images/pixels';

/** How many images to give at once, and how many such batches to keep going. */
export interface Pace {
  batchSize: number;
  inFlight: number;
}

/** A row for each image, and from an extractor that finds them, their packed regions. */
export type Extracted = Matrix & { regions?: Uint8Array };

/** Turns images into rows of numbers, without seeing a label. */
export interface Extractor {
  /** The cache's key for its features. It changes whenever the same image would give other numbers. */
  id: string;
  /** So many of its last columns are of middle layers, which count only once labels have weighed them. */
  middleColumns?: number;
  /** Brings an image to the shape that `extract` takes. */
  prepare(pixels: Pixels): Promise<Pixels>;
  extract(prepared: Pixels[]): Promise<Extracted>;
  /** For one that works in other processes. */
  pace?(): Promise<Pace>;
}
