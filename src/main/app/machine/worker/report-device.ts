import { describeDevice, findNvidiaGpu, NO_LIBDEVICE } from '../../../compute/backend/device';
import { hasLibdevice } from '../../../compute/backend/environment';
import { startBackend } from '../../../compute/backend/start';
import type { Device } from '../../../domain/machine/machine';
import { cudaAdvice } from '../../../features/onnx/cuda';

export async function reportDevice(): Promise<Device> {
  const [backend, nvidiaGpu] = await Promise.all([startBackend(), findNvidiaGpu()]);
  const device = describeDevice(backend, nvidiaGpu);
  const lacksLibdevice = backend.name === 'tensorflow' && backend.gpu && !hasLibdevice();
  const forModels = nvidiaGpu ? await cudaAdvice() : [];
  return { ...device, advice: [...device.advice, ...(lacksLibdevice ? [NO_LIBDEVICE] : []), ...forModels] };
}
