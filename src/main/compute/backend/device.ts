import { release } from 'node:os';
import { min } from 'd3-array';
import { runProgram } from '../../common/control/run-program';
import type { Device } from '../../domain/machine/machine';
import type { Message } from '../../domain/values/message';
import type { Backend } from './start';

const DARWIN_OF_MACOS_26 = 25;
const CUDA_TENSORFLOW = `"micromamba create -p ~/libtensorflow -c conda-forge 'libtensorflow=2.15.0=cuda12*' cuda-nvcc-tools"`;

export const NO_LIBDEVICE: Message = {
  text: `TensorFlow finds no libdevice, so a step that compiles a CUDA kernel will fail, and be done again on the CPU. Get a libtensorflow that has it alongside, as ${CUDA_TENSORFLOW} does.`,
  remedy: 'giveLibtensorflow',
};

export function describeDevice(
  { name, gpu, adapter, nativeProblem }: Backend,
  nvidiaGpu: string | undefined,
): Device {
  if (adapter) {
    const device = gpu ? `WebGPU · ${adapter.name}` : 'CPU · emulated WebGPU';
    return { backend: name, gpu, device, advice: [] };
  }
  if (gpu) return { backend: name, gpu, device: `CUDA · ${nvidiaGpu ?? 'GPU'}`, advice: [] };
  const advice: Message[] = nativeProblem ? [nativeProblem] : [];
  if (nvidiaGpu) {
    advice.push({
      text: `The ${nvidiaGpu} is not in use for ranking. The simplest cure is its Vulkan driver (on Debian and Ubuntu, libvulkan1 beside NVIDIA's own). Or get a CUDA build of libtensorflow with a CUDA of its own, as ${CUDA_TENSORFLOW} does.`,
      remedy: 'giveLibtensorflow',
    });
  }
  if (process.platform === 'darwin' && parseInt(release()) < DARWIN_OF_MACOS_26)
    advice.push('Ranking on the GPU needs macOS 26, for which WebGPU is built.');
  return { backend: name, gpu, device: name === 'wasm' ? 'CPU · WebAssembly' : 'CPU · TensorFlow', advice };
}

export async function findNvidiaGpu(): Promise<string | undefined> {
  // TensorFlow takes one of them, and does not say which.
  return [...new Set(await askNvidia('name'))].join(' or ') || undefined;
}

/** In bytes, what is free on the fullest of them. */
export async function nvidiaMemory(): Promise<number | undefined> {
  return min(await askNvidia('memory.free'), (mebibytes) => parseInt(mebibytes) * 2 ** 20);
}

/** A line for each GPU. */
export async function askNvidia(field: string): Promise<string[]> {
  const query = [`--query-gpu=${field}`, '--format=csv,noheader'];
  const answer = await runProgram('nvidia-smi', query, { timeout: 5000 }).catch(() => '');
  return answer.trim().split(/\r?\n/).filter(Boolean);
}
