// Chromium aborts on Linux where it can build neither of its sandboxes.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SET_USER_ID = 0o4000;
const OTHERWISE = 'To open the window without it, give --no-sandbox.';

/** Why the window can have no sandbox here, with the cure. */
export function sandboxProblem(program: string): string | undefined {
  if (process.platform !== 'linux') return undefined;
  if (process.getuid?.() === 0)
    return `Chromium has no sandbox for root. To have it, run labelpick as another user. ${OTHERWISE}`;
  const helper = join(dirname(program), 'chrome-sandbox');
  const found = statSync(helper, { throwIfNoEntry: false });
  if (!found || (found.uid === 0 && found.mode & SET_USER_ID)) return undefined;
  // Ubuntu 24.04 grants the namespace but no rights within it, which mapping the user finds out.
  const { status } = spawnSync('unshare', ['--user', '--map-root-user', 'true']);
  if (!status) return undefined;
  return `This system allows no user namespaces, so Chromium has no sandbox. To have it, install the .deb, or run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}". ${OTHERWISE}`;
}
