import { findNvidiaGpu } from '../../compute/backend/device';
import { findAdapter } from '../../compute/backend/webgpu';
import { cudaProblem } from './cuda';

/** ONNX Runtime's ways to run a model here, the fastest first and the CPU last. `LABELPICK_PROVIDER` names the first. */
export async function findProviders(): Promise<string[]> {
  const named = process.env.LABELPICK_PROVIDER;
  if (named) return [...new Set([named, 'cpu'])];
  const [nvidia, adapter] = await Promise.all([findNvidiaGpu(), findAdapter()]);
  // Left to itself, the WebGPU provider would take an emulated adapter too.
  const hasGpu = adapter?.software === false;
  const hasCuda = nvidia !== undefined && process.platform === 'linux' && !(await cudaProblem());
  return [
    ...(hasCuda ? ['cuda'] : []),
    ...(process.platform === 'darwin' ? ['coreml'] : []),
    ...(hasGpu && process.platform === 'win32' ? ['dml'] : []),
    ...(hasGpu ? ['webgpu'] : []),
    'cpu',
  ];
}
