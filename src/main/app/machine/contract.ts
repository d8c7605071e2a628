import { oc } from '@orpc/contract';
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { Device, FolderContents, Model } from '../../domain/machine/machine';
import { path } from '../../domain/values/fields';

/** Calling it is the user's consent to the download, unless it names a folder to copy from. */
const SetUp = z.object({ from: path('folder').optional() });
/** By default, the small DINOv2. */
const Named = z.object({ name: z.string().optional() });

export const machineContract = {
  device: job(Device),
  setUpTensorflow: job(Device).input(z.object({ prefix: path('prefix').optional() })),
  /** For models on an NVIDIA GPU. `prefix` is the folder of CUDA's libraries, if the system lacks them. */
  setUpGpu: job(Device).input(z.object({ prefix: path('prefix').optional() })),
  model: oc.input(Named.optional()).output(Model),
  searchModel: oc.output(Model),
  setUpModel: job(Model).input(SetUp.extend(Named.shape)),
  setUpSearch: job(Model).input(SetUp),
  samModel: oc.output(Model),
  setUpSam: job(Model).input(SetUp),
  /** Fetches it from conda-forge, unless there is one already. */
  setUpFfmpeg: job(z.object({ program: z.string() })),
  recentProjects: oc.output(
    z.array(z.object({ project: z.string(), name: z.string(), openedAt: z.string() })),
  ),
  /** The whole path that was typed into a browser's picker. With a `name`, it is of something new in that folder. */
  checkPath: oc
    .input(z.object({ path: path('path'), name: z.string().optional(), isProject: z.boolean().optional() }))
    .output(z.string()),
  /** For the picker that a browser needs. With no folder, the user's own. */
  listFolder: oc.input(z.object({ folder: z.string().optional() })).output(FolderContents),
};
