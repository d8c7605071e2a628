import type { Advance } from '../../common/control/work';
import type { GraphBuilder, Port } from '../../compute/graph-builder';
import type { Matrix } from '../../compute/matrix';
import type { Random } from '../../compute/random';
import type { Examples, Targets } from '../examples/examples';

/** The small model that is fitted to the labels, on top of frozen features. Each task supplies its own. */
export interface Head {
  /** The labels that it gives, which do a rare class as much justice as a common one. */
  predict(features: Matrix, advance?: Advance): Promise<Predictions>;
  /** The same of the folds' rows, each by a head that has seen none of its group, and of the others only the `fitted`. */
  outOfFold(fitted?: number[]): Promise<Predictions>;
  /** The labels with the fewest mistakes. */
  likeliest(features: Matrix): Promise<Targets>;
  /** Those, with what an audit needs to guard each class. */
  judge(features: Matrix): Promise<Judgement>;
  judgeOutOfFold(): Promise<Judgement>;
  /** For steering. Its margins are low far from every example. */
  guess(pool: WeighedPool, advance?: Advance): Promise<Guesses & { margins: Float32Array }>;
  /** Of these of its examples, each left out. A suspicion is the odds against the label, in powers of ten. */
  guessExamples(rows: number[]): Promise<Guesses & { suspicions: Float32Array }>;
  /** Adds what `predict` computes to a graph. The outputs' shapes are those of one row. */
  toOnnx(graph: GraphBuilder, features: string, names: string[]): Promise<(Port & { value: string })[]>;
}

export type FitHead = (examples: Examples, settings?: FitSettings) => Promise<Head>;

/** How large a sample of the pool a head can take. */
export const POOL_SAMPLE = 2500;
/** With more, the pool gains next to nothing, and takes long. */
export const MOST_LABELS_WITH_POOL = 1500;

export interface FitSettings {
  /** By default, each example is left out alone. */
  folds?: Folds;
  /** A sample of the images that nobody has labeled, and that no test is of. With folds, it may learn from them too. */
  pool?: () => Promise<Matrix>;
  /** Asks for a smaller head, which is enough to steer a selection by. */
  steering?: { centre: Float32Array; random: Random };
  /** Gives the cached result of the costly part, or else computes it. */
  remember?: <Fitted>(compute: () => Promise<Fitted>) => Promise<Fitted>;
}

/** The examples to check a head on. Those of one group would tell on each other, and are left out together. */
export interface Folds {
  rows: number[];
  groups: Int32Array;
}

export interface Predictions {
  targets: Targets;
  /** They order the rows by how sure the head is. */
  margins: Float32Array;
  /** The credit that each label should get, from 0 to 1. */
  confidences: Float32Array;
  /** For each class, if the head ranks the rows by each class apart. */
  scores?: Matrix;
}

export interface Judgement extends Predictions {
  /** For each class that a label lacks, higher the likelier the row is to have it after all. */
  plausibilities: Matrix;
}

/** By rank, each row's likeliest classes and their chances. */
export interface Guesses {
  classes: Int32Array[];
  chances: Float32Array[];
  /** How many of the first ranks the row is taken to have. */
  sizes: Uint8Array;
}

/** `sample` has the rows from which the pool's shares of the classes are estimated. */
export interface WeighedPool {
  features: Matrix;
  weights: Float32Array;
  sample: number[];
}
