import { UserError } from '../../common/errors';
import { isProject, projectFolder } from '../../store/project';
import { noteOpened } from '../../store/recent';
import { add, ownInputs, removeLabels } from '../../workflow/add';
import { checkInputs } from '../../workflow/inputs';
import { prepareSample } from '../../workflow/sample';
import { cancelBatch } from '../../workflow/send/batch-choice';
import { statusOf } from '../views/status';
import { api, asJob, asProjectJob, inProject } from './procedures';

export const project = {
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
    asProjectJob(async (project, { source }, job) => {
      await removeLabels(project, source, job);
      return statusOf(project);
    }),
  ),
  cancelBatch: api.cancelBatch.handler(
    asProjectJob(async (project, { batch }, job) => {
      await cancelBatch(project, batch, job);
      return statusOf(project);
    }),
  ),
};
