import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { dependencyFolder } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';

/** Where its binaries for this system are. Undefined if npm left it out. */
export function runtimeFolder(system = `${process.platform}/${process.arch}`): string | undefined {
  const folder = dependencyFolder('onnxruntime-node');
  return folder && join(folder, 'bin/napi-v6', system);
}

export function runtimeVersion(): string {
  return (createRequire(import.meta.url)('onnxruntime-node/package.json') as { version: string }).version;
}

/** It is optional because its installer fetches CUDA files on Linux, which must not fail an install with no internet. */
export function requireOnnxRuntime(system = `${process.platform}/${process.arch}`): string {
  const folder = runtimeFolder(system);
  if (!folder)
    throw new UserError({
      text: 'Models need ONNX Runtime, which npm left out. Install labelpick again with ONNXRUNTIME_NODE_INSTALL=skip set, or use other features.',
      remedy: 'useBuiltInFeatures',
    });
  if (!existsSync(folder))
    throw new UserError({
      text: `Models need ONNX Runtime, which is not made for ${system === 'darwin/x64' ? 'Macs with Intel processors' : system}. Use features that need no model, or that were made on another machine.`,
      remedy: 'useBuiltInFeatures',
    });
  return folder;
}
