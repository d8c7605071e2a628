import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { homeFolder } from '../../common/files/paths';

export const NATIVE_PACKAGE = '@tensorflow/tfjs-node-gpu';

const SEARCH_PATHS: Partial<Record<string, string>> = { darwin: 'DYLD_LIBRARY_PATH', win32: 'PATH' };

/** A link to the libtensorflow that the user chose. It is in their own folder, since the app's may be read-only. */
export function libraryLink(): string {
  return join(homeFolder(), 'libtensorflow');
}

/** A link to the folder whose `lib` has CUDA and cuDNN, where the system does not. */
export function cudaLink(): string {
  return join(homeFolder(), 'cuda');
}

/**
 * The environment for a process that may load the native back end. With the library's folder searched first,
 * Node itself starts on the C++ runtime there, which a new libtensorflow needs where the system's is older.
 */
export function nativeEnvironment(): NodeJS.ProcessEnv {
  const folders = [join(libraryLink(), 'lib'), join(cudaLink(), 'lib'), join(cudaLink(), 'lib64')].filter(
    existsSync,
  );
  if (folders.length === 0) return process.env;
  const name = SEARCH_PATHS[process.platform] ?? 'LD_LIBRARY_PATH';
  return { ...process.env, [name]: [...folders, process.env[name]].filter(Boolean).join(delimiter) };
}
