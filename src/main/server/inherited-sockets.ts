import { closeSync, readdirSync, statSync } from 'node:fs';

/** After standard input, output and error comes the channel to the parent. */
const LAST_GIVEN_DESCRIPTOR = 3;

/**
 * On Linux a child of Electron inherits Chromium's sockets (electron/electron#1447). While it holds the GPU process's
 * end of one, Chromium cannot tell that this process has died, and the window stays blank. Call this before opening any.
 */
export function closeInheritedSockets(): void {
  if (process.platform !== 'linux') return;
  for (const descriptor of readdirSync('/proc/self/fd').map(Number)) {
    const file = statSync(`/proc/self/fd/${descriptor}`, { throwIfNoEntry: false });
    if (descriptor > LAST_GIVEN_DESCRIPTOR && file?.isSocket()) closeSync(descriptor);
  }
}
