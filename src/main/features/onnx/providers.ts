import { findNvidiaGpu } from '../../compute/device';
import { findAdapter } from '../../compute/webgpu';

/** ONNX Runtime's ways to run a model here, the fastest first and the CPU last. `LABELPICK_PROVIDER` names the first. */
export async function findProviders(): Promise<string[]> {
  const named = process.env.LABELPICK_PROVIDER;
  if (named) return [...new Set([named, 'cpu'])];
  const [nvidia, adapter] = await Promise.all([findNvidiaGpu(), findAdapter()]);
  // Left to itself, the WebGPU provider would take an emulated adapter too.
  const hasGpu = adapter?.software === false;
  return [
    ...(nvidia && process.platform === 'linux' ? ['cuda'] : []),
    ...(hasGpu && process.platform === 'win32' ? ['dml'] : []),
    ...(hasGpu ? ['webgpu'] : []),
    'cpu',
  ];
}
