import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { placeToHash, type Place } from '../api/contract';
import { isDesktopPackage, packageFile } from '../common/files/installation';
import { firstLine, messageOf } from '../common/messages/errors';
import { sandboxProblem } from './sandbox';

/** How people end a program, as opposed to how it crashes. */
const ENDED_ON_PURPOSE = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'];

const PROGRAMS: Partial<Record<string, string>> = { darwin: 'MacOS/labelpick', win32: 'labelpick.exe' };

/** Runs the desktop app until it is closed. If it cannot run, returns why. */
export async function runWindow(
  place: Place,
  { sandbox }: { sandbox: boolean },
  interrupted: AbortSignal,
): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'There is no display.';

  try {
    const [program, ...args] = desktopCommand();
    const problem = sandbox && sandboxProblem(program);
    if (problem) return problem;
    const app = spawn(program, sandbox ? args : [...args, '--no-sandbox'], {
      // Editors built on Electron leave their own settings of it in their terminals.
      env: {
        ...process.env,
        ELECTRON_RUN_AS_NODE: undefined,
        ELECTRON_DISABLE_SANDBOX: undefined,
        LABELPICK_NODE: process.execPath,
        LABELPICK_PLACE: placeToHash(place),
      },
      stdio: 'inherit',
    });
    interrupted.addEventListener('abort', () => app.kill());
    await once(app, 'exit');
    const closed =
      app.exitCode === 0 || interrupted.aborted || ENDED_ON_PURPOSE.includes(app.signalCode ?? '');
    return closed ? undefined : `The window could not run (${app.signalCode ?? `code ${app.exitCode}`}).`;
  } catch (error) {
    return `Electron's binary is not available (${firstLine(messageOf(error))}).`;
  }
}

function desktopCommand(): string[] {
  if (isDesktopPackage()) return [packageFile(`../../${PROGRAMS[process.platform] ?? 'labelpick-desktop'}`)];
  // The package's export is its binary's path. It downloads the binary on first use.
  return [createRequire(import.meta.url)('electron') as string, packageFile('.')];
}
