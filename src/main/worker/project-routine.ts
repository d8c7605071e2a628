import type { Work } from '../common/control/work';
import { Project } from '../store/project';
import type { Routine, Traits } from './routine';

type InProject<Input, Output, Piece> = (
  project: Project,
  input: Input,
  work: Work,
  deliver: (piece: Piece) => void,
) => Promise<Output>;

type RoutineOf<Step> =
  Step extends InProject<infer Input, infer Output, infer Piece>
    ? Routine<Input & { project: string }, Output, Piece>
    : never;

/** A routine whose function is lent the project that its input names. */
export function projectRoutine<
  Name extends string,
  Module extends Record<Name, InProject<never, unknown, unknown>>,
>(module: () => Promise<Module>, name: Name, traits?: Traits): RoutineOf<Module[Name]> {
  async function perform(input: { project: string }, work: Work, deliver: (piece: unknown) => void) {
    const step = (await module())[name];
    return Project.with(input.project, (opened) => step(opened, input as never, work, deliver));
  }
  const made: Routine = { ...traits, name, perform };
  return made as RoutineOf<Module[Name]>;
}
