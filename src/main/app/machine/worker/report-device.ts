import { startBackend } from '../../../compute/backend';
import { describeDevice, findNvidiaGpu, type Device } from '../../../compute/device';

export async function reportDevice(): Promise<Device> {
  return describeDevice(...(await Promise.all([startBackend(), findNvidiaGpu()])));
}
