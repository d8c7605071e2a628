import { setUpNative } from '../../compute/backend/native-setup';
import { setUpCuda } from '../../features/onnx/cuda';
import { installFfmpeg } from '../../images/clips/install';
import { listRecent } from '../project/open';
import { asJob, routesOf } from '../routing/procedures';
import { machineContract } from './contract';
import { listFolder } from './list-folder';
import { deviceReport } from './routines';
import { deviceAfter, modelStatus, searchModelStatus, setUpModel, setUpSearch } from './setup';
import { checkTypedPath } from './typed-path';

const api = routesOf(machineContract);

export const machineRoutes = {
  device: api.device.handler(asJob((_, job) => job.run(deviceReport, undefined))),
  setUpTensorflow: api.setUpTensorflow.handler(
    asJob(({ prefix }, job, engine) => deviceAfter(setUpNative(prefix, job), job, engine)),
  ),
  setUpGpu: api.setUpGpu.handler(
    asJob(({ prefix }, job, engine) => deviceAfter(setUpCuda(prefix, job), job, engine)),
  ),
  model: api.model.handler(modelStatus),
  setUpModel: api.setUpModel.handler(asJob(setUpModel)),
  searchModel: api.searchModel.handler(searchModelStatus),
  setUpSearch: api.setUpSearch.handler(asJob(setUpSearch)),
  setUpFfmpeg: api.setUpFfmpeg.handler(asJob(async (_, job) => ({ program: await installFfmpeg(job) }))),
  listFolder: api.listFolder.handler(({ input }) => listFolder(input.folder)),
  checkPath: api.checkPath.handler(({ input }) => checkTypedPath(input)),
  recentProjects: api.recentProjects.handler(listRecent),
};
