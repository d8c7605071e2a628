import type { Device, Model } from '../../domain/machine/machine';
import { SAM, SIGLIP, sizeNamed } from '../../domain/machine/model';
import { hasDinov2, installDinov2 } from '../../features/dinov2/install';
import { publishedAs } from '../../features/dinov2/recipe';
import { mayDownload } from '../../features/install-file';
import { setUpCuda } from '../../features/onnx/cuda';
import { forgetTrials } from '../../features/onnx/provider-choice';
import { hasSam, installSam } from '../../features/sam/install';
import { hasSiglip, installSiglip } from '../../features/siglip/install';
import type { Job } from '../../worker/routine';
import type { Engine } from '../engine';
import { deviceReport } from './routines';

export function modelStatus(name?: string): Model {
  const size = sizeNamed(name);
  return { ...publishedAs({ size }), installed: hasDinov2(size), mayDownload: mayDownload() };
}

export async function setUpModel({ from, name }: { from?: string; name?: string }, job: Job): Promise<Model> {
  await installDinov2(from, job, sizeNamed(name));
  return modelStatus(name);
}

/** Each model then has a new trial of the providers. */
export async function setUpGpu(prefix: string | undefined, job: Job): Promise<void> {
  await forgetTrials();
  await setUpCuda(prefix, job);
}

/** The next worker then chooses its back end anew. */
export async function deviceAfter(setUp: Promise<void>, job: Job, engine: Engine): Promise<Device> {
  await setUp;
  engine.workers.dismissWaiting();
  return job.run(deviceReport, undefined);
}

export function searchModelStatus(): Model {
  return { ...SIGLIP, installed: hasSiglip(), mayDownload: mayDownload() };
}

export async function setUpSearch({ from }: { from?: string }, job: Job): Promise<Model> {
  await installSiglip(from, job);
  return searchModelStatus();
}

export function samStatus(): Model {
  return { ...SAM, installed: hasSam(), mayDownload: mayDownload() };
}

export async function setUpSam({ from }: { from?: string }, job: Job): Promise<Model> {
  await installSam(from, job);
  return samStatus();
}
