import type { Work } from '../common/control/work';
import type { Matrix } from '../compute/matrix';
import type { Regions } from '../compute/regions';
import type { UtilityFit, UtilityForecast } from '../domain/batches/batch';
import type { Budget } from '../domain/batches/budget';
import type { StrategyOptions } from '../domain/batches/selection';
import type { Box } from '../domain/labels/box';
import type { Shape } from '../domain/labels/coverings';
import type { Prediction } from '../domain/labels/prediction';
import type { Message } from '../domain/values/message';
import type { Targets } from '../learning/examples/examples';
import type { FitHead } from '../learning/heads/head';
import type { Costs } from './cost/costs';
import type { ImageShape } from './dulo/conv-net';
import type { Cap } from './limits/quota';

/** Features are asked for, not given, so that a strategy pays only for what it uses. */
export interface Items {
  size: number;
  features(): Promise<Matrix>;
}

export interface Labeled {
  targets: Targets;
  classCount: number;
  /** The classes', where a user may name them. */
  names?: string[];
  features(): Promise<Matrix>;
  /**
   * The cached result of a step, or else that of `compute`. The labeled items, the seed and the back end
   * are part of the key already; `key` names the step and all else that it depends on.
   */
  remember<Result>(
    key: [step: string, ...settings: unknown[]],
    compute: () => Promise<Result>,
  ): Promise<Result>;
}

export interface DamagedCopies {
  /** A randomly damaged copy of each of these labeled items. */
  damaged(rows: number[], as: 'features' | 'pixels'): Promise<Matrix>;
}

/** What can be had of items that are images. */
export interface Images extends DamagedCopies {
  /** That of the rows of pixels, which are small. */
  shape: ImageShape;
  poolPixels(): Promise<Matrix>;
  labeledPixels(): Promise<Matrix>;
}

/** What Health says of an image. An unusual one is dark, bright or of an odd size. */
export const FLAG = { sound: 0, illegible: 1, unusual: 2 } as const;

/** A `FLAG` for each item. */
export interface Flags {
  pool: Uint8Array;
  labeled: Uint8Array;
}

/** With the place of its class. One that is a mask has its `shape`. */
export type NumberedBox = Box & { class: number; shape?: Shape };

/** What there is to know of objects, where the labels have any. */
export interface Objects {
  /** Those of each labeled item. */
  boxes: NumberedBox[][];
  regions(): Promise<Record<'pool' | 'labeled' | 'pending', Regions>>;
  /** How unsure the project's own model is of these rows of the pool, which takes it long. Undefined if there is none. */
  doubts?(rows: number[]): Promise<number[] | undefined>;
}

/** What the user's own model says of each item of the pool. */
export interface OwnPredictions {
  /** From 0 to 1, or NaN where it says nothing. */
  doubts: Float32Array;
  predictions: (Prediction | undefined)[];
}

/** A row of the pool, and the cosine between its picture and some words. */
export interface Match {
  row: number;
  score: number;
}

/** What the project's task adds to a strategy. */
export interface Learner {
  /** It tells which classes a whole image has. */
  fitHead: FitHead;
  /** Covers the images that the labels leave in doubt. */
  cover(selection: Selection): Promise<Picks>;
  /** Covers what is in the images instead. Undefined where it has nothing to go by. */
  coverParts?(selection: Selection): Promise<Picks> | undefined;
}

export interface Selection {
  learner: Learner;
  pool: Items;
  labeled: Labeled;
  /** Items that will be labeled anyway. */
  pending: Items;
  images?: Images | DamagedCopies;
  /** Rows with no images have none. */
  flags?: () => Promise<Flags>;
  /** Only if the extractor finds regions. */
  objects?: Objects;
  imported?: OwnPredictions;
  /** The few hundred that match some words best, the best first. Only where search is set up. */
  search?: (words: string) => Promise<Match[]>;
  costs: Costs;
  /** Picks beyond them will be passed over. A strategy that heeds them can look for what they covered elsewhere. */
  caps?: Cap[];
  /** Only for a strategy that the registry says is not nested. */
  budget: Budget;
  options: StrategyOptions;
  blockSize: number;
  seed: number;
  work: Work;
  /** Tells the user what the strategy had to do without. */
  note: (message: Message) => void;
  /** For a strategy that has learned a utility model. */
  showFit?: (fit: UtilityFit) => void;
}

export interface Scored {
  /** A row of the pool. */
  index: number;
  gain?: number;
  forecast?: UtilityForecast;
  /** The part of the image that earned the pick. */
  region?: Box;
}

/** The whole pool, in the order to label it. The picks are computed as they are taken. */
export type Picks = AsyncIterable<Scored> | Iterable<Scored>;

export type Strategy = (selection: Selection) => Promise<Picks>;
