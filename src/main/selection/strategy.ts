import type { Work } from '../common/work';
import type { Matrix } from '../compute/matrix';

/** Features are asked for, not given, so that a strategy pays only for what it uses. */
export interface Pool {
  size: number;
  features(): Promise<Matrix>;
}

export interface Labeled {
  /** For each labeled item, a whole number below `classCount`. */
  classes: Int32Array;
  classCount: number;
  features(): Promise<Matrix>;
  /** The features of a randomly damaged copy of each of these items. */
  corruptedFeatures(rows: number[]): Promise<Matrix>;
  /**
   * The cached result of a step, or else that of `compute`. The labeled items, the seed and the back end
   * are part of the key already; `key` names the step and all else that it depends on.
   */
  remember<Result>(
    key: [step: string, ...settings: unknown[]],
    compute: () => Promise<Result>,
  ): Promise<Result>;
}

export interface Selection {
  pool: Pool;
  labeled: Labeled;
  blockSize: number;
  seed: number;
  work: Work;
}

/** What a model trained on the ranking, down to some pick, is predicted to score. */
export interface Forecast {
  utility: number;
  /** The same for an average random batch of that size. */
  randomUtility: number;
  /** The batch is larger than any set that the prediction was learned from. */
  extrapolated: boolean;
}

export interface Pick {
  /** A row of the pool. */
  index: number;
  gain?: number;
  forecast?: Forecast;
}

export interface Strategy {
  /**
   * Learns what it needs, and returns the whole pool in the order to label it. The picks are computed as
   * they are taken and never depend on how many will be, so a smaller budget is a prefix of a larger one.
   */
  prepare(selection: Selection): Promise<AsyncIterable<Pick> | Iterable<Pick>>;
}
