import type { ContractProcedure, InferSchemaInput, InferSchemaOutput } from '@orpc/contract';
import type { Progress } from '../../domain/jobs';
import { fetchingDinov2 } from '../../features/dinov2/fetch-on-demand';
import type { Project } from '../../store/project';
import type { Job, Routine } from '../../worker/routine';
import type { Engine } from '../engine';
import { markReportIfStale } from '../results/report-file';
import { streamJob } from './stream-job';

type InProject = { project: string };

export interface Context {
  engine: Engine;
  /** The host asks its user before a model is downloaded, so a job that needs one fails with that remedy. */
  asksToDownload?: boolean;
}

interface Call<Input> {
  context: Context;
  input: Input;
  signal?: AbortSignal;
}

/** A handler for each route of a contract. */
export type Routes<Contract> = {
  [Name in keyof Contract]: Contract[Name] extends ContractProcedure<
    infer Input,
    infer Output,
    infer _Errors,
    infer _Meta
  >
    ? (call: Call<InferSchemaOutput<Input>>) => InferSchemaInput<Output> | Promise<InferSchemaInput<Output>>
    : never;
};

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
  return asJob(async (input: Input & InProject, job, engine) => {
    const project = engine.open(input.project);
    const result = await perform(project, input, job);
    await markReportIfStale(project);
    return result;
  });
}

/** A job that is one routine. It writes only to the cache and takes no lock, so the user goes on working beside it. */
export function inWorker<Input extends InProject, Result>(step: Routine<Input, Result>) {
  return asProjectJob(({ folder }, input: Input, job) => job.run(step, { ...input, project: folder }));
}
