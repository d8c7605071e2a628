import type { Work } from '../common/control/work';

/** It may `deliver` parts of its result before it ends. */
export type Perform<Input, Output, Piece> = (
  input: Input,
  work: Work,
  deliver: (piece: Piece) => void,
) => Promise<Output>;

/** A heavy step, which runs in a worker and writes nothing of a project but its cache. */
export interface Routine<Input = never, Output = unknown, Piece = unknown> {
  name: string;
  /** On demand, and only in the worker, since TensorFlow.js takes a second to start. */
  load(): Promise<Perform<Input, Output, Piece>>;
  /** It computes on the TensorFlow.js back end, so its failure may be a GPU's fault. */
  usesBackend: boolean;
  /** It keeps what it has loaded for its next run, so it has a worker to itself, which cancelling leaves alive. */
  isResident: boolean;
}

export function routine<Input, Output, Piece = never>(
  name: string,
  load: () => Promise<Perform<Input, Output, Piece>>,
  { usesBackend = false, isResident = false } = {},
): Routine<Input, Output, Piece> {
  return { name, load, usesBackend, isResident };
}

/** Work that can hand its heavy steps to a worker. */
export interface Job extends Work {
  run<Input, Output, Piece>(
    step: Routine<Input, Output, Piece>,
    input: NoInfer<Input>,
    receive?: (piece: Piece) => void,
  ): Promise<Output>;
}
