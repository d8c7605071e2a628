import { implement } from '@orpc/server';
import { UserError } from '../common/errors';
import { setUpNative } from '../compute/native-setup';
import { installDinov2 } from '../features/dinov2/install';
import { CATALOG } from '../selection/catalog';
import { poolPage } from '../store/items';
import { isProject, projectFolder, projectName, type Project } from '../store/project';
import { noteOpened, recentProjects } from '../store/recent';
import { add, ownInputs, removeLabels } from '../workflow/add';
import { checkInputs } from '../workflow/inputs';
import { prepareSample } from '../workflow/sample';
import { moveBudget, select } from '../workflow/select';
import { cancelBatch, saveRanking, send } from '../workflow/send';
import type { Job } from '../workflow/tasks';
import {
  contract,
  DEFAULT_BLOCK_SIZE,
  DEFAULT_SEED,
  type Options,
  type Progress,
  type Quality,
} from './contract';
import type { Engine } from './engine';
import { asFailure } from './failure';
import { listFolder } from './list-folder';
import { streamJob } from './stream-job';
import { draftOf, modelView, requireDraft, statusOf } from './views';

interface Call<Input> {
  context: { engine: Engine };
  input: Input;
  signal?: AbortSignal;
}

const api = implement(contract)
  .$context<{ engine: Engine }>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw asFailure(error);
    }
  });

function asJob<Input, Result>(perform: (input: Input, job: Job, engine: Engine) => Promise<Result>) {
  return ({ context: { engine }, input, signal }: Call<Input>): AsyncGenerator<Progress, Result> =>
    streamJob(engine.jobs.run, signal, (job) => perform(input, job, engine));
}

function inProject<Input extends { project: string }, Result>(
  perform: (project: Project, input: Input) => Result,
) {
  return ({ context: { engine }, input }: Call<Input>): Result => perform(engine.open(input.project), input);
}

export const router = api.router({
  device: api.device.handler(asJob((_, job) => job.run('device', undefined))),
  setUpTensorflow: api.setUpTensorflow.handler(
    asJob(async ({ prefix }, job, engine) => {
      await setUpNative(prefix, job);
      engine.jobs.dismissWaiting();
      return job.run('device', undefined);
    }),
  ),
  model: api.model.handler(modelView),
  setUpModel: api.setUpModel.handler(
    asJob(async ({ from }, job) => {
      await installDinov2(from, job);
      return modelView();
    }),
  ),
  strategies: api.strategies.handler(() =>
    CATALOG.map((entry) => ({ ...entry, options: Object.keys(entry.defaults) as (keyof Options)[] })),
  ),
  recentProjects: api.recentProjects.handler(() =>
    recentProjects().map(({ folder, openedAt }) => ({
      project: folder,
      name: projectName(folder),
      openedAt,
    })),
  ),
  listFolder: api.listFolder.handler(({ input }) => listFolder(input.folder)),

  create: api.create.handler(({ context: { engine }, input }) => {
    const folder = projectFolder(input.project);
    if (isProject(folder))
      throw new UserError(`There is a project at ${folder} already. Open it, or choose another name.`);
    return statusOf(engine.openOrCreate(folder));
  }),
  noteOpened: api.noteOpened.handler(inProject(({ folder }) => noteOpened(folder))),
  openSample: api.openSample.handler(
    asJob(async (_, job, engine) => {
      const sample = await prepareSample(job);
      const project = engine.openOrCreate(sample.project);
      await add(project, sample.inputs, job);
      return statusOf(project);
    }),
  ),
  status: api.status.handler(inProject(statusOf)),
  poolImages: api.poolImages.handler(inProject(({ db }, { offset, limit }) => poolPage(db, offset, limit))),

  quality: api.quality.handler(inProject(({ cache }, { hash }) => cache.quality(hash) as Quality | null)),

  add: api.add.handler(
    asJob(async ({ project: name, ...paths }, job, engine) => {
      const given = Object.values(paths).some((path) => path !== undefined)
        ? await checkInputs(paths)
        : undefined;
      const project = given ? engine.openOrCreate(name) : engine.open(name);
      await add(project, given ?? (await ownInputs(project)), job);
      return statusOf(project);
    }),
  ),
  removeLabels: api.removeLabels.handler(
    asJob(async (input, job, engine) => {
      const project = engine.open(input.project);
      await removeLabels(project, input.source, job);
      return statusOf(project);
    }),
  ),

  select: api.select.handler(
    asJob(async (input, job, engine) => {
      const {
        strategy = CATALOG[0].name,
        options = {},
        blockSize = DEFAULT_BLOCK_SIZE,
        seed = DEFAULT_SEED,
      } = input;
      const project = engine.open(input.project);
      await select(project, { ...input, settings: { strategy, options, blockSize, seed } }, job);
      return requireDraft(project);
    }),
  ),
  draft: api.draft.handler(inProject(draftOf)),
  moveBudget: api.moveBudget.handler(inProject((project, limit) => moveBudget(project, limit))),
  saveRanking: api.saveRanking.handler(
    asJob(({ project, out }, job, engine) => saveRanking(engine.open(project), out, job)),
  ),

  export: api.export.handler(asJob((input, job, engine) => send(engine.open(input.project), input, job))),
  cancelBatch: api.cancelBatch.handler(
    asJob(async (input, job, engine) => {
      const project = engine.open(input.project);
      await cancelBatch(project, input.batch, job);
      return statusOf(project);
    }),
  ),
});
