import { existsSync } from 'node:fs';
import { findAdapter } from '../../src/main/compute/backend/webgpu';
import { lacking } from './lacking';

/** Chromium's emulated GPU, where Debian and Google install it. */
const DRIVERS = ['/usr/lib/chromium', '/opt/google/chrome'].map(
  (folder) => `${folder}/vk_swiftshader_icd.json`,
);

/** Makes it the only GPU of this process and its children. */
export async function useSoftwareGpu(skip) {
  process.env.VK_ICD_FILENAMES = DRIVERS.find(existsSync) ?? '';
  if (!(await findAdapter())?.software)
    skip(lacking('The WebGPU tests need Chromium and the Vulkan loader (libvulkan1), on Linux.'));
}
