import type { Advance } from '../../common/control/work';
import type { GraphBuilder, Port } from '../../compute/graph-builder';
import type { Matrix } from '../../compute/matrix';
import type { PatchGrid } from '../../compute/patch-tokens';
import type { Random } from '../../compute/random';
import type { Label } from '../../domain/labels/label';
import type { Prediction } from '../../domain/labels/prediction';
import type { ObjectFault } from '../../domain/labels/object-faults';
import type { CellReader, Cells } from './cells';
import { train, type Course, type Network } from './network';

export interface ObjectExample {
  cells: Cells;
  label: Label;
}

/** Its `doubt` is how much of it the head expects to be wrong. */
export type Found = Required<Prediction>;

/** A label, and what a head that has not seen it finds. */
export interface Trial {
  truth: Label;
  found: Found;
}

/** The head of a task whose labels are objects: what its network is taught, and what the network's outputs mean. */
export interface ObjectHead {
  /** In the order of the outputs. */
  names: string[];
  courseOf(examples: ObjectExample[], reader: CellReader, random: Random): Omit<Course, 'steps'>;
  /** How many steps so many examples need. */
  stepsFor(examples: number): number;
  /** Gives the network as it is to be used. */
  calibrate?(network: Network, examples: ObjectExample[], reader: CellReader): Promise<Network>;
  /** `outputs` has a row for each patch. */
  decode(outputs: Matrix, grid: PatchGrid): Found;
  /** Adds the same to a graph. `image` is the one that was given, as [height, width, 3]. */
  toOnnx(graph: GraphBuilder, values: { outputs: string; image: string }, grid: PatchGrid): Output[];
  /** Compares each image once. The result scores each class, with each image counted as often as its weight says. */
  scorer(
    images: { truth: Label; found: Pick<Found, 'objects'>; pixels: number }[],
  ): (weights: number[]) => Map<string, number>;
  /** What is probably wrong with each label. */
  faultsOf(trials: Trial[]): ObjectFault[][];
  /** What its score is of, in a sentence or two. */
  meaning: string;
}

export type Output = Port & { value: string };

/** `begin` is told how many steps there will be. */
export async function fitNetwork(
  head: ObjectHead,
  examples: ObjectExample[],
  reader: CellReader,
  random: Random,
  begin: (steps: number) => Advance,
): Promise<Network> {
  const steps = head.stepsFor(examples.length);
  const network = await train({ ...head.courseOf(examples, reader, random), steps }, random, begin(steps));
  return (await head.calibrate?.(network, examples, reader)) ?? network;
}
