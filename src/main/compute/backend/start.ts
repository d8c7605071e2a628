import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs';
import type { webgpu_util, WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { isDesktopPackage } from '../../common/files/installation';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import type { Message } from '../../domain/values/message';
import { BufferPool } from './buffer-pool';
import { gpuEvents } from './gpu-events';
import { libraryLink, NATIVE_PACKAGE } from './native-package';
import { useNativeProducts } from './native-products';
import { findAdapter, type Adapter } from './webgpu';

export interface Backend {
  name: 'tensorflow' | 'webgpu' | 'wasm';
  gpu: boolean;
  adapter?: Adapter;
  buffers?: BufferPool;
  /** Why the native back end is not the one in use, and what to do about that. */
  nativeProblem: Message | null;
}

const STARTERS: Partial<Record<string, () => Promise<Backend>>> = {
  auto: startFastest,
  cpu: startOnCpu,
  tensorflow: () =>
    startNative().catch((error: unknown) =>
      Promise.reject(new UserError(describeFailure(error), { cause: error })),
    ),
  webgpu: startWebGpu,
  wasm: () => startWasm('LABELPICK_BACKEND asks for wasm. Unset it to try native TensorFlow.'),
};

const TILED_PRODUCT: webgpu_util.MatMulProgramType.MatMulPackedProgram = 3;

let started: Promise<Backend> | undefined;

/** Starts the fastest back end that loads, unless `LABELPICK_BACKEND` names one. A process has just one. */
export async function startBackend(): Promise<Backend> {
  const backend = await (started ??= start(process.env.LABELPICK_BACKEND || 'auto'));
  gpuEvents.emit('using', backend.gpu || backend.name === 'webgpu');
  return backend;
}

async function start(wanted: string): Promise<Backend> {
  const starter = STARTERS[wanted];
  if (!starter)
    throw new UserError(
      `LABELPICK_BACKEND is "${wanted}". Set it to one of ${Object.keys(STARTERS).join(', ')}, or unset it.`,
    );
  // A broken driver can end the process as soon as it is asked for a device.
  gpuEvents.emit('using', wanted !== 'cpu' && wanted !== 'wasm');
  return starter();
}

/** CUDA, then any other GPU, then the CPU. */
async function startFastest(): Promise<Backend> {
  const usual = await startNativeOrWasm();
  if (usual.gpu || (await findAdapter())?.software !== false) return usual;
  return startWebGpu().catch(() => activate(usual.name).then(() => usual));
}

function startOnCpu(): Promise<Backend> {
  process.env.CUDA_VISIBLE_DEVICES = '-1';
  return startNativeOrWasm();
}

function startNativeOrWasm(): Promise<Backend> {
  return startNative().catch((error: unknown) => startWasm(describeFailure(error)));
}

async function startWebGpu(): Promise<Backend> {
  const adapter = await findAdapter();
  if (!adapter)
    throw new UserError('WebGPU finds no GPU. Install its Vulkan driver, or unset LABELPICK_BACKEND.');
  await import('@tensorflow/tfjs-backend-webgpu');
  // Left to choose, it splits a long inner dimension, and adds the parts in the order in which they happen to finish.
  tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', TILED_PRODUCT);
  await activate('webgpu');
  const { device } = tf.backend() as WebGPUBackend;
  const buffers = new BufferPool(device);
  Object.assign(tf.backend(), { bufferManager: buffers });
  device.onuncapturederror = ({ error }) => void gpuEvents.emit('failed', firstLine(error.message));
  void device.lost.then(({ message }) =>
    gpuEvents.emit('failed', firstLine(message) || 'the device was lost'),
  );
  return { name: 'webgpu', gpu: !adapter.software, adapter, buffers, nativeProblem: null };
}

async function startNative(): Promise<Backend> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // Otherwise TensorFlow takes all of the GPU's memory, also from a second labelpick.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= 'true';
  // tfjs-node calls these two, which Node 23 removed (tensorflow/tfjs#8609).
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  createRequire(import.meta.url)(NATIVE_PACKAGE);
  await activate('tensorflow');
  const backend = tf.backend();
  const gpu = 'isUsingGpuDevice' in backend && backend.isUsingGpuDevice === true;
  return { name: 'tensorflow', gpu, nativeProblem: null };
}

async function startWasm(nativeProblem: Message): Promise<Backend> {
  await import('@tensorflow/tfjs-backend-wasm');
  // ONNX Runtime is optional, and without it the products are only slower.
  await useNativeProducts().catch(() => {});
  await activate('wasm');
  return { name: 'wasm', gpu: false, nativeProblem };
}

async function activate(name: Backend['name']): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
}

function describeFailure(error: unknown): Message {
  const message = firstLine(messageOf(error));
  const isMissing = isDesktopPackage()
    ? !existsSync(libraryLink())
    : /tfjs_binding\.node\) can not be found|Cannot find module/.test(message);
  const text = isMissing
    ? 'Native TensorFlow is not set up.'
    : `Native TensorFlow did not load (${message}).`;
  return { text, remedy: isDesktopPackage() ? 'giveLibtensorflow' : 'setUpTensorflow' };
}
