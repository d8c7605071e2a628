import type { Work } from '../common/control/work';

/** It may `deliver` parts of its result before it ends. */
export type Perform<Input, Output, Piece> = (
  input: Input,
  work: Work,
  deliver: (piece: Piece) => void,
) => Promise<Output>;

/** A heavy step, which runs in a worker and may be killed at any moment. So it writes to a project only in transactions. */
export interface Routine<Input = never, Output = unknown, Piece = unknown> extends Traits {
  name: string;
  /** It loads its module on demand, and so only in the worker, since TensorFlow.js takes a second to start. */
  perform(...given: Parameters<Perform<Input, Output, Piece>>): Promise<Output>;
}

export interface Traits {
  /** It keeps what it has loaded for its next run, so it has a worker to itself, which cancelling leaves alive. */
  isResident?: boolean;
  /** It leaves no step in flight, so its worker can go on after it has refused its input. */
  onlyReads?: boolean;
}

type RoutineOf<Step> =
  Step extends Perform<infer Input, infer Output, infer Piece> ? Routine<Input, Output, Piece> : never;

/** The function of that name in a module. No two routines may have one name. */
export function routine<Name extends string, Module extends Record<Name, Perform<never, unknown, unknown>>>(
  module: () => Promise<Module>,
  name: Name,
  traits?: Traits,
): RoutineOf<Module[Name]> {
  const made: Routine = { ...traits, name, perform: async (...given) => (await module())[name](...given) };
  return made as RoutineOf<Module[Name]>;
}

/** Work that can hand its heavy steps to a worker. */
export interface Job extends Work {
  run<Input, Output, Piece>(
    step: Routine<Input, Output, Piece>,
    input: NoInfer<Input>,
    receive?: (piece: Piece) => void,
  ): Promise<Output>;
}
