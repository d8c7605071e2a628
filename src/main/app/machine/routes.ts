import { setUpNative } from '../../compute/backend/native-setup';
import { installFfmpeg } from '../../images/clips/install';
import { recentProjects } from '../../store/recent';
import { asJob, type Routes } from '../routing/procedures';
import type { machineContract } from './contract';
import { listFolder } from './list-folder';
import { deviceReport } from './routines';
import {
  deviceAfter,
  modelStatus,
  samStatus,
  searchModelStatus,
  setUpGpu,
  setUpModel,
  setUpSam,
  setUpSearch,
} from './setup';
import { checkTypedPath } from './typed-path';

export const machineRoutes: Routes<typeof machineContract> = {
  device: asJob((_, job) => job.run(deviceReport, undefined)),
  setUpTensorflow: asJob(({ prefix }, job, engine) => deviceAfter(setUpNative(prefix, job), job, engine)),
  setUpGpu: asJob(({ prefix }, job, engine) => deviceAfter(setUpGpu(prefix, job), job, engine)),
  model: ({ input }) => modelStatus(input?.name),
  setUpModel: asJob(setUpModel),
  searchModel: searchModelStatus,
  setUpSearch: asJob(setUpSearch),
  samModel: samStatus,
  setUpSam: asJob(setUpSam),
  setUpFfmpeg: asJob(async (_, job) => ({ program: await installFfmpeg(job) })),
  listFolder: ({ input }) => listFolder(input.folder),
  checkPath: ({ input }) => checkTypedPath(input),
  recentProjects,
};
