// Chromium aborts on Linux where it can build neither of its sandboxes.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SET_USER_ID = 0o4000;

/** The flags that the window needs to start, and what the user should know of them. */
export function sandboxFlags(program: string): { flags: string[]; warning?: string } {
  // It refuses to run as root with its sandbox on.
  if (process.getuid?.() === 0) return { flags: ['--no-sandbox'] };
  const helper = join(dirname(program), 'chrome-sandbox');
  const found = process.platform === 'linux' ? statSync(helper, { throwIfNoEntry: false }) : undefined;
  if (!found || (found.uid === 0 && found.mode & SET_USER_ID)) return { flags: [] };
  // Ubuntu 24.04 grants the namespace but no rights within it, which mapping the user finds out.
  const { status } = spawnSync('unshare', ['--user', '--map-root-user', 'true']);
  if (!status) return { flags: [] };
  return {
    flags: ['--no-sandbox'],
    warning: `This system allows no user namespaces, so the window runs without Chromium's sandbox. To have it, install the .deb, or run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  };
}
