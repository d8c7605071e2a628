import { setUpNative } from '../../compute/native-setup';
import { DINOV2, hasDinov2, installDinov2 } from '../../features/dinov2/install';
import { projectName } from '../../store/project';
import { recentProjects } from '../../store/recent';
import type { Model } from '../contract';
import { listFolder } from '../list-folder';
import { api, asJob } from './procedures';

function modelView(): Model {
  return { ...DINOV2, installed: hasDinov2() };
}

export const machine = {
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
  recentProjects: api.recentProjects.handler(() =>
    recentProjects().map(({ folder, openedAt }) => ({
      project: folder,
      name: projectName(folder),
      openedAt,
    })),
  ),
  listFolder: api.listFolder.handler(({ input }) => listFolder(input.folder)),
};
