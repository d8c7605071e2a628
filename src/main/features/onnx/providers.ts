import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import type { Work } from '../../common/control/work';
import { keyOf } from '../../common/digest';
import { askNvidia, findNvidiaGpu } from '../../compute/backend/device';
import { findAdapter } from '../../compute/backend/webgpu';
import type { PixelShape } from '../../images/pixels';
import { cudaProblem, HAS_CUDA_BUILD } from './cuda';
import type { ModelSpec } from './model-spec';
import { chooseProviders } from './provider-choice';
import { runTrial } from './provider-trial';
import { runtimeVersion } from './runtime';

/** ONNX Runtime's ways to run a model on this machine's GPUs. */
export async function findGpuProviders(): Promise<string[]> {
  const [nvidia, adapter] = await Promise.all([findNvidiaGpu(), findAdapter()]);
  // Left to itself, the WebGPU provider would take an emulated adapter too.
  const hasGpu = adapter?.software === false;
  const hasCuda = nvidia !== undefined && HAS_CUDA_BUILD && !(await cudaProblem());
  return [
    ...(hasCuda ? ['cuda'] : []),
    ...(process.platform === 'darwin' ? ['coreml'] : []),
    ...(hasGpu && process.platform === 'win32' ? ['dml'] : []),
    ...(hasGpu ? ['webgpu'] : []),
  ];
}

/** Those to run a model on, the fastest first and the CPU last. `LABELPICK_PROVIDER` names the first, with no trial. */
export async function providersFor(
  { id, shape, spec }: { id: string; shape: PixelShape; spec: ModelSpec },
  notify: Work['notify'],
): Promise<string[]> {
  const named = process.env.LABELPICK_PROVIDER;
  if (named) return [...new Set([named, 'cpu'])];
  const onGpu = await findGpuProviders();
  // A model that is still to be fetched is missed at its first image, if there is one.
  if (onGpu.length === 0 || !existsSync(spec.file)) return ['cpu'];

  const key = keyOf(id, onGpu, runtimeVersion(), await describeHardware());
  function announcedTrial(): ReturnType<typeof runTrial> {
    notify(`The model is tried on the CPU and on ${onGpu.join(' and ')}, once, to find the fastest.`);
    return runTrial(spec, shape, onGpu);
  }
  // A trial fails only if the CPU does, which the first batch then reports.
  return chooseProviders(key, announcedTrial, notify).catch(() => ['cpu']);
}

/** With its drivers. Several machines may share one home folder. */
async function describeHardware(): Promise<unknown> {
  const gpus = await Promise.all([findAdapter(), askNvidia('name,driver_version')]);
  return [cpus().at(0)?.model, availableParallelism(), gpus];
}
