import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const NATIVE_PACKAGE = '@tensorflow/tfjs-node-gpu';
/** In the package: a link to the C++ library that its libtensorflow needs, if the system's is too old. */
export const PRELOAD_LINK = 'deps/preload.so';

/** Undefined if npm left the optional package out. */
export function nativePackageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${NATIVE_PACKAGE}/package.json`));
  } catch {
    return undefined;
  }
}

/** The environment for a process that may load the native back end. */
export function nativeEnvironment(): NodeJS.ProcessEnv {
  const folder = nativePackageFolder();
  const preload = folder && join(folder, PRELOAD_LINK);
  if (!preload || !existsSync(preload)) return process.env;
  return { ...process.env, LD_PRELOAD: [preload, process.env.LD_PRELOAD].filter(Boolean).join(':') };
}
