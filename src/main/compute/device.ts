import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Backend } from './backend';

export interface Device {
  backend: Backend['name'];
  gpu: boolean;
  /** For people: "CUDA · RTX 4090". */
  device: string;
  /** What would make it faster. */
  advice: string[];
}

export function describeDevice(
  { name, gpu, adapter, nativeProblem }: Backend,
  nvidiaGpu: string | undefined,
): Device {
  if (adapter)
    return {
      backend: name,
      gpu,
      device: `${gpu ? 'WebGPU' : 'CPU'} · ${gpu ? adapter.name : 'emulated WebGPU'}`,
      advice: [],
    };
  if (gpu) return { backend: name, gpu, device: `CUDA · ${nvidiaGpu ?? 'GPU'}`, advice: [] };
  const advice = nativeProblem ? [nativeProblem] : [];
  if (nvidiaGpu) {
    advice.push(
      `The ${nvidiaGpu} is not in use. It needs a CUDA build of libtensorflow, and the CUDA and cuDNN that it was built for (11.2 and 8.1 for libtensorflow 2.9).`,
    );
  }
  return { backend: name, gpu, device: name === 'wasm' ? 'CPU · WebAssembly' : 'CPU · TensorFlow', advice };
}

export async function findNvidiaGpu(): Promise<string | undefined> {
  try {
    const query = ['--query-gpu=name', '--format=csv,noheader'];
    const { stdout } = await promisify(execFile)('nvidia-smi', query, { timeout: 5000 });
    // TensorFlow takes one of them, and does not say which.
    return [...new Set(stdout.trim().split(/\r?\n/))].join(' or ') || undefined;
  } catch {
    return undefined;
  }
}
