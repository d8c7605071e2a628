import util from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { firstLine, messageOf, UserError } from '../common/errors';
import { NATIVE_PACKAGE } from './native-package';

export interface Backend {
  name: 'tensorflow' | 'wasm';
  gpu: boolean;
  /** Why the native back end is not the one in use, and what to do about that. */
  nativeProblem: string | null;
}

let started: Promise<Backend> | undefined;

/** Starts the fastest back end that loads, unless `LABELPICK_BACKEND` names one. A process has just one. */
export function startBackend(): Promise<Backend> {
  return (started ??= start(process.env.LABELPICK_BACKEND || undefined));
}

async function start(wanted: string | undefined): Promise<Backend> {
  if (wanted === 'wasm')
    return startWasm('LABELPICK_BACKEND asks for wasm. Unset it to try native TensorFlow.');
  if (wanted !== undefined && wanted !== 'tensorflow') {
    throw new UserError(`LABELPICK_BACKEND is "${wanted}". Set it to "tensorflow" or "wasm", or unset it.`);
  }
  try {
    return await startNative();
  } catch (error) {
    const problem = `${describeFailure(error)} Run "labelpick setup tensorflow".`;
    if (wanted) throw new UserError(problem, { cause: error });
    return startWasm(problem);
  }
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
  // Not a literal, so that neither the bundler nor the type checker needs the optional package.
  await import(/* @vite-ignore */ NATIVE_PACKAGE);
  await activate('tensorflow');
  const backend = tf.backend();
  const gpu = 'isUsingGpuDevice' in backend && backend.isUsingGpuDevice === true;
  return { name: 'tensorflow', gpu, nativeProblem: null };
}

async function startWasm(nativeProblem: string): Promise<Backend> {
  await import('@tensorflow/tfjs-backend-wasm');
  await activate('wasm');
  return { name: 'wasm', gpu: false, nativeProblem };
}

async function activate(name: Backend['name']): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
}

function describeFailure(error: unknown): string {
  const message = firstLine(messageOf(error));
  return /tfjs_binding\.node\) can not be found|Cannot find package/.test(message)
    ? 'Native TensorFlow is not set up.'
    : `Native TensorFlow did not load (${message}).`;
}
