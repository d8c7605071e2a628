import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, realpath, rename, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';
import { runInstaller } from '../../common/control/run-program';
import type { Work } from '../../common/control/work';
import { dependencyFolder, isDesktopPackage } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { nativeEnvironment } from './environment';
import { libraryLink, NATIVE_PACKAGE } from './native-package';

const LIBRARIES = ['libtensorflow.so', 'libtensorflow.dylib', 'tensorflow.dll'];
const WHERE_TO_GET = 'Get one from tensorflow.org/install/lang_c or conda-forge';

/**
 * Gets the native back end going, with the libtensorflow under `prefix` or else the package's own download.
 * If the result does not load, what was there before is put back.
 */
export async function setUpNative(prefix: string | undefined, work: Work): Promise<void> {
  const folder = dependencyFolder(NATIVE_PACKAGE);
  if (!folder) {
    throw new UserError(
      `${NATIVE_PACKAGE} is not installed, as npm leaves it out when its installer fails. Use the desktop package, or in a checkout run "npx npm@11 ci", which skips that installer.`,
    );
  }
  if (prefix === undefined && isDesktopPackage())
    throw new UserError({
      text: `The desktop package cannot download a libtensorflow. ${WHERE_TO_GET}.`,
      remedy: 'giveLibtensorflow',
    });
  const library = prefix === undefined ? undefined : requireLibrary(resolve(prefix));

  // The library, and the binding to it. A desktop package comes with the binding.
  const built = isDesktopPackage() ? [] : ['deps', 'lib'].map((name) => join(folder, name));
  await replacing([libraryLink(), ...built], async () => {
    if (library) {
      await mkdir(dirname(libraryLink()), { recursive: true });
      await symlink(library, libraryLink(), 'junction');
    }
    if (built.length > 0) {
      await (library ? compile(library, folder, work) : download(folder, work));
      await stageWindowsLibrary(folder);
    }
    work.stage('Trying it');
    const trial = { cwd: folder, env: nativeEnvironment(), signal: work.signal };
    await runInstaller([process.execPath, '--eval', "require('.').backend()"], trial, {
      failure: 'That libtensorflow does not load',
      cure: 'Try another build of it.',
    });
  });
}

/**
 * Windows looks for the library beside the binding. The package's installer puts it in the folder of Node's own
 * version of Node-API, where there is no binding (tensorflow/tfjs#8433).
 */
export async function stageWindowsLibrary(folder: string): Promise<void> {
  const library = join(folder, 'deps/lib/tensorflow.dll');
  if (!existsSync(library)) return;
  for (const version of await readdir(join(folder, 'lib'))) {
    const place = join(folder, 'lib', version);
    if (!existsSync(join(place, 'tfjs_binding.node')) || existsSync(join(place, 'tensorflow.dll'))) continue;
    await copyFile(library, join(place, 'tensorflow.dll'));
  }
}

function requireLibrary(prefix: string): string {
  if (LIBRARIES.some((name) => existsSync(join(prefix, 'lib', name)))) return prefix;
  throw new UserError(
    `${prefix} has no libtensorflow. ${WHERE_TO_GET}, and give the folder that holds its lib.`,
  );
}

async function replacing(paths: string[], install: () => Promise<void>): Promise<void> {
  for (const path of paths) await move(path, `${path}.previous`);
  try {
    await install();
  } catch (error) {
    for (const path of paths) await move(`${path}.previous`, path);
    throw error;
  }
  for (const path of paths) await remove(`${path}.previous`);
}

/** Afterwards `from` is gone, even if it was a link to nothing. */
async function move(from: string, to: string): Promise<void> {
  await remove(to);
  await (existsSync(from) ? rename(from, to) : remove(from));
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

async function download(folder: string, work: Work): Promise<void> {
  work.stage('Downloading libtensorflow');
  // The package's installer calls node-pre-gyp by name.
  const PATH = [join(dirname(preGypScript(folder)), '../../../.bin'), process.env.PATH].join(delimiter);
  const kind = process.arch === 'x64' ? 'gpu' : 'cpu';
  const terms = { cwd: folder, env: { ...process.env, PATH }, signal: work.signal };
  await runInstaller([process.execPath, 'scripts/install.js', kind, 'download'], terms, {
    failure: 'libtensorflow could not be installed',
    cure: { text: 'With no network, bring your own.', remedy: 'giveLibtensorflow' },
  });
}

async function compile(prefix: string, folder: string, work: Work): Promise<void> {
  work.stage('Compiling the binding');
  await mkdir(join(folder, 'deps'));
  for (const part of ['lib', 'include'])
    await symlink(join(prefix, part), join(folder, 'deps', part), 'junction');

  // With the headers that came with Node, node-gyp has nothing to download.
  const nodeFolder = resolve(await realpath(process.execPath), '../..');
  const headers = existsSync(join(nodeFolder, 'include/node/node_api.h')) ? [`--nodedir=${nodeFolder}`] : [];
  const command = [preGypScript(folder), 'rebuild', '--build-latest-napi-version-only', ...headers];
  const terms = { cwd: folder, signal: work.signal };
  await runInstaller([process.execPath, ...command], terms, {
    failure: 'The binding did not compile',
    cure: "It needs a C++ compiler, make, Python, and the library's include folder.",
  });
}

function preGypScript(folder: string): string {
  return createRequire(join(folder, 'package.json')).resolve('@mapbox/node-pre-gyp/bin/node-pre-gyp');
}
