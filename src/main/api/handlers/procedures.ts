import { implement } from '@orpc/server';
import type { Project } from '../../store/project';
import type { Job } from '../../workflow/tasks';
import { contract, type Progress } from '../contract';
import type { Engine } from '../engine';
import { asFailure } from '../failure';
import { streamJob } from '../stream-job';

interface Call<Input> {
  context: { engine: Engine };
  input: Input;
  signal?: AbortSignal;
}

export const api = implement(contract)
  .$context<{ engine: Engine }>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw asFailure(error);
    }
  });

export function asJob<Input, Result>(perform: (input: Input, job: Job, engine: Engine) => Promise<Result>) {
  return ({ context: { engine }, input, signal }: Call<Input>): AsyncGenerator<Progress, Result> =>
    streamJob(engine.jobs.run, signal, (job) => perform(input, job, engine));
}

export function inProject<Input extends { project: string }, Result>(
  perform: (project: Project, input: Input) => Result,
) {
  return ({ context: { engine }, input }: Call<Input>): Result => {
    const project = engine.open(input.project);
    try {
      return perform(project, input);
    } catch (error) {
      if (!project.discardCacheIfDamaged(error)) throw error;
      return perform(project, input);
    }
  };
}

/** A job in a project that exists. */
export function asProjectJob<Input extends { project: string }, Result>(
  perform: (project: Project, input: Input, job: Job) => Promise<Result>,
) {
  return asJob(async (input: Input, job, engine) => perform(engine.open(input.project), input, job));
}
