import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, UserError } from '../common/errors';
import type { Work } from '../common/work';
import { NATIVE_PACKAGE, nativeEnvironment, nativePackageFolder, PRELOAD_LINK } from './native-package';

/** All that a setup writes in the package: the library, and the binding to it. */
const INSTALLED = ['deps', 'lib'];

/**
 * Gets the native back end going, with the libtensorflow under `prefix` or else the package's own download.
 * If the result does not load, what was there before is put back.
 */
export async function setUpNative(prefix: string | undefined, work: Work): Promise<void> {
  const folder = nativePackageFolder();
  if (!folder) throw new UserError(`${NATIVE_PACKAGE} is not installed. Run "npm ci --include=optional".`);
  if (prefix !== undefined) requireLibrary(prefix);

  const installed = INSTALLED.map((name) => join(folder, name));
  for (const path of installed) await move(path, `${path}.previous`);
  try {
    await (prefix === undefined ? download(folder, work) : buildAgainst(resolve(prefix), folder, work));
    await requireLoading(folder, work);
  } catch (error) {
    for (const path of installed) await move(`${path}.previous`, path);
    throw error;
  }
  for (const path of installed) await rm(`${path}.previous`, { recursive: true, force: true });
}

function requireLibrary(prefix: string): void {
  const libraries = ['libtensorflow.so', 'libtensorflow.dylib', 'tensorflow.dll'];
  const hasLibrary = libraries.some((name) => existsSync(join(prefix, 'lib', name)));
  if (!hasLibrary || !existsSync(join(prefix, 'include/tensorflow/c/c_api.h'))) {
    throw new UserError(
      `${resolve(prefix)} has no libtensorflow. Give the folder that holds lib/libtensorflow.so and include/tensorflow.`,
    );
  }
}

async function move(from: string, to: string): Promise<void> {
  await rm(to, { recursive: true, force: true });
  if (existsSync(from)) await rename(from, to);
}

async function download(folder: string, work: Work): Promise<void> {
  work.stage('Downloading libtensorflow');
  // The package's installer calls node-pre-gyp by name.
  const PATH = [join(dirname(preGypScript(folder)), '../../../.bin'), process.env.PATH].join(delimiter);
  const kind = process.arch === 'x64' ? 'gpu' : 'cpu';
  await node(['scripts/install.js', kind, 'download'], folder, work, { PATH }).catch((error: unknown) => {
    throw failure(
      'libtensorflow could not be installed',
      error,
      'With no network, give one with --prefix.',
      work,
    );
  });
}

async function buildAgainst(prefix: string, folder: string, work: Work): Promise<void> {
  work.stage('Compiling the binding');
  await mkdir(join(folder, 'deps'));
  for (const part of ['lib', 'include'])
    await symlink(join(prefix, part), join(folder, 'deps', part), 'junction');

  // With the headers that came with Node, node-gyp has nothing to download.
  const nodeFolder = resolve(await realpath(process.execPath), '../..');
  const headers = existsSync(join(nodeFolder, 'include/node/node_api.h')) ? [`--nodedir=${nodeFolder}`] : [];
  await node([preGypScript(folder), 'rebuild', ...headers], folder, work).catch((error: unknown) => {
    throw failure('The binding did not compile', error, 'It needs a C++ compiler, make and Python.', work);
  });
  if (process.platform === 'win32')
    await node(['scripts/deps-stage.js', 'symlink', 'lib/napi-v8'], folder, work);
}

async function requireLoading(folder: string, work: Work): Promise<void> {
  work.stage('Trying it');
  const bindingLoads = (): Promise<void> => node(['--eval', "require('.').backend()"], folder, work);
  try {
    await bindingLoads().catch(async (error: unknown) => {
      if (!/GLIBCXX|CXXABI/.test(messageOf(error))) throw error;
      // Node has loaded the system's libstdc++ by the time that the binding asks for the prefix's newer one.
      await symlink('lib/libstdc++.so.6', join(folder, PRELOAD_LINK));
      await bindingLoads();
    });
  } catch (error) {
    throw failure('That libtensorflow does not load', error, 'Try another build of it.', work);
  }
}

function preGypScript(folder: string): string {
  return createRequire(join(folder, 'package.json')).resolve('@mapbox/node-pre-gyp/bin/node-pre-gyp');
}

async function node(
  args: string[],
  cwd: string,
  { signal }: Work,
  env: NodeJS.ProcessEnv = {},
): Promise<void> {
  await promisify(execFile)(process.execPath, args, {
    cwd,
    signal,
    env: { ...nativeEnvironment(), ...env },
    maxBuffer: Infinity,
  });
}

function failure(what: string, error: unknown, cure: string, { signal }: Work): UserError {
  signal.throwIfAborted();
  const [, ...output] = messageOf(error).split('\n');
  const cause =
    output.find((line) => /\b(error|Error):|ERR! stack|not found/.test(line))?.trim() ?? 'no reason given';
  return new UserError(`${what} (${cause}). ${cure}`, { cause: error });
}
