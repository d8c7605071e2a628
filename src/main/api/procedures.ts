import { implement } from '@orpc/server';
import type { Engine } from '../app/engine';
import { Survey } from '../app/health/survey';
import { fetchingDinov2 } from '../features/dinov2/fetch-on-demand';
import type { Project } from '../store/project';
import type { Job, Routine } from '../worker/routine';
import { contract, type Progress } from './contract';
import { asFailure } from './failure';
import { streamJob } from './stream-job';

type InProject = { project: string };

interface Context {
  engine: Engine;
  /** The host asks its user before a model is downloaded, so a job that needs one fails with that code. */
  asksToDownload?: boolean;
}

interface Call<Input> {
  context: Context;
  input: Input;
  signal?: AbortSignal;
}

export const api = implement(contract)
  .$context<Context>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw asFailure(error);
    }
  });

export function asJob<Input, Result>(perform: (input: Input, job: Job, engine: Engine) => Promise<Result>) {
  return ({
    context: { engine, asksToDownload },
    input,
    signal,
  }: Call<Input>): AsyncGenerator<Progress, Result> =>
    streamJob(engine.workers, signal, (job) =>
      perform(input, asksToDownload ? job : fetchingDinov2(job), engine),
    );
}

export function inProject<Input, Result>(perform: (project: Project, input: Input) => Result) {
  return ({ context: { engine }, input }: Call<Input & InProject>): Result => {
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
export function asProjectJob<Input, Result>(
  perform: (project: Project, input: Input, job: Job) => Result | Promise<Result>,
) {
  return asJob(async (input: Input & InProject, job, engine) =>
    perform(engine.open(input.project), input, job),
  );
}

/** A job that is one routine. It writes only to the cache and takes no lock, so the user goes on working beside it. */
export function inWorker<Input extends InProject, Result>(step: Routine<Input, Result, never>) {
  return asProjectJob(({ folder }, input: Input, job) => job.run(step, { ...input, project: folder }));
}

/** Null until there is a survey. */
export function ifSurveyed<Input, Result>(view: (project: Project, survey: Survey, input: Input) => Result) {
  return inProject((project, input: Input) => {
    const survey = Survey.of(project);
    return survey ? view(project, survey, input) : null;
  });
}
