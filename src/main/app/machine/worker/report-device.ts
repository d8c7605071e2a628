import { describeDevice, findNvidiaGpu } from '../../../compute/backend/device';
import { startBackend } from '../../../compute/backend/start';
import type { Device } from '../../../domain/machine/machine';
import { cudaProblem } from '../../../features/onnx/cuda';

export async function reportDevice(): Promise<Device> {
  const [backend, nvidiaGpu] = await Promise.all([startBackend(), findNvidiaGpu()]);
  const device = describeDevice(backend, nvidiaGpu);
  const problem = nvidiaGpu && process.platform === 'linux' ? await cudaProblem() : undefined;
  return problem ? { ...device, advice: [...device.advice, problem] } : device;
}
