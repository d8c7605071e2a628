import { setUpNative } from '../../compute/native-setup';
import type { Device, Model } from '../../domain/machine/machine';
import { DINOV2, SIGLIP } from '../../domain/machine/model';
import { hasDinov2, installDinov2 } from '../../features/dinov2/install';
import { mayDownload } from '../../features/install-file';
import { setUpCuda } from '../../features/onnx/cuda';
import { hasSiglip, installSiglip } from '../../features/siglip/install';
import type { Job } from '../../worker/routine';
import type { Engine } from '../engine';
import { deviceReport } from './routines';

export function modelStatus(): Model {
  return { ...DINOV2, installed: hasDinov2(), mayDownload: mayDownload() };
}

export async function setUpModel(from: string | undefined, job: Job): Promise<Model> {
  await installDinov2(from, job);
  return modelStatus();
}

export async function setUpGpu(engine: Engine, prefix: string | undefined, job: Job): Promise<Device> {
  await setUpCuda(prefix, job);
  engine.workers.dismissWaiting();
  return job.run(deviceReport, undefined);
}

export async function setUpTensorflow(engine: Engine, prefix: string | undefined, job: Job): Promise<Device> {
  await setUpNative(prefix, job);
  engine.workers.dismissWaiting();
  return job.run(deviceReport, undefined);
}

export function searchModelStatus(): Model {
  return { ...SIGLIP, installed: hasSiglip(), mayDownload: mayDownload() };
}

export async function setUpSearch(from: string | undefined, job: Job): Promise<Model> {
  await installSiglip(from, job);
  return searchModelStatus();
}
