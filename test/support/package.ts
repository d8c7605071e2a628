// The unpacked desktop package for Linux, as "npm run package -- --dir" leaves it.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses';

const FOLDER = join(import.meta.dirname, '../../dist/linux-unpacked');

export const PACKAGE = {
  program: join(FOLDER, 'labelpick-desktop'),
  commandLine: join(FOLDER, 'resources/bin/labelpick'),
  resources: join(FOLDER, 'resources'),
};
const DRIVABLE = `${PACKAGE.program}-drivable`;

/** Playwright comes in by the inspector, which the package has shut. This copy differs in that one fuse. */
export async function drivableProgram() {
  if (existsSync(DRIVABLE)) return DRIVABLE;
  copyFileSync(PACKAGE.program, DRIVABLE);
  await flipFuses(DRIVABLE, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true });
  return DRIVABLE;
}

/** The environment of a new user with no Node, Python or compiler. Nothing in it says that this is a test. */
export function bareMachine(home: string) {
  const PATH = join(home, 'path');
  if (!existsSync(PATH)) {
    mkdirSync(PATH);
    for (const tool of ['dirname', 'readlink']) symlinkSync(pathOf(tool), join(PATH, tool));
  }
  const { DISPLAY = '', XAUTHORITY = '' } = process.env;
  return { PATH, HOME: home, DISPLAY, XAUTHORITY };
}

export function pathOf(tool: string) {
  return execFileSync('which', [tool], { encoding: 'utf8' }).trim();
}
