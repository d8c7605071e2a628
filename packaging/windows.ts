import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';

/** What ONNX Runtime and Dawn import of Visual C++'s runtime, which a new Windows lacks. */
export const VC_RUNTIME = [
  'msvcp140.dll',
  'msvcp140_1.dll',
  'msvcp140_atomic_wait.dll',
  'vcruntime140.dll',
  'vcruntime140_1.dll',
];

/** Node has an addon's libraries looked for beside the addon, and not beside node.exe. */
export function addonFolders(modules: string, arch: string): string[] {
  return [`onnxruntime-node/bin/napi-v6/win32/${arch}`, `webgpu/dist/win32-${arch}`].map((path) =>
    join(modules, path),
  );
}

export function carryVcRuntime(
  folders: string[],
  from = join(process.env.SystemRoot ?? '', 'System32'),
): void {
  for (const name of VC_RUNTIME) {
    if (!existsSync(join(from, name)))
      throw new Error(`${from} has no ${name}. Install the Visual C++ Redistributable.`);
    for (const folder of folders) copyFileSync(join(from, name), join(folder, name));
  }
}
