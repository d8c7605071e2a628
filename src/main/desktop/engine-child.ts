import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { app } from 'electron';
import type { Log } from './log';

/** An engine that dies this often in a row, each time soon after starting, will not get better. */
const MOST_QUICK_DEATHS = 3;
const QUICK_MS = 10_000;

interface Watcher {
  /** Called again, with a new address, after each restart. */
  onReady(address: string): void;
  onGivenUp(reason: string): void;
}

/**
 * Keeps the engine running, and returns how to stop it. It runs under plain Node: under Electron's binary,
 * sharp's GLib collides with Electron's, and the allocator aborts near 2 GiB.
 */
export function superviseEngine(watcher: Watcher, log: Log): () => void {
  let child: ChildProcess;
  let quickDeaths = 0;

  function start(): void {
    const started = performance.now();
    child = fork(join(import.meta.dirname, 'engine.js'), {
      execPath: app.isPackaged
        ? join(process.resourcesPath, 'carried/node')
        : (process.env.LABELPICK_NODE ?? 'node'),
      execArgv: [],
      env: { ...process.env, LABELPICK_DEBUG: '1' },
      stdio: ['ignore', log.descriptor, log.descriptor, 'ipc'],
    });
    child.once('message', (address: string) => watcher.onReady(address));
    child.once('error', (error) => watcher.onGivenUp(error.message));
    child.once('exit', (code, signal) => {
      const cause = signal ?? `code ${code}`;
      log.write(`The engine ended with ${cause}.`);
      quickDeaths = performance.now() - started < QUICK_MS ? quickDeaths + 1 : 0;
      if (quickDeaths < MOST_QUICK_DEATHS) start();
      else watcher.onGivenUp(`It ended with ${cause}, and ${log.file} may say why.`);
    });
  }

  start();
  return () => {
    child.removeAllListeners('exit');
    if (child.connected) child.disconnect();
  };
}
