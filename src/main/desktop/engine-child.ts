import { spawn, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { app } from 'electron';
import type { Log } from './log';

/** An engine that dies this often in a row, each time soon after starting, will not get better. */
const MOST_QUICK_DEATHS = 3;
const QUICK_MS = 10_000;
/** A virus scanner can hold up the first start for long. */
const SILENT_MS = 60_000;

interface Watcher {
  /** Called again, with a new address, after each restart. */
  onReady(address: string): void;
  onFailed(reason: string): void;
}

/**
 * Keeps the engine running, and returns how to stop it. It runs under plain Node: under Electron's binary,
 * sharp's GLib collides with Electron's, and the allocator aborts near 2 GiB.
 */
export function superviseEngine(watcher: Watcher, log: Log): () => void {
  let child: ChildProcess | undefined;
  let quickDeaths = 0;

  function fail(error: unknown): void {
    log.write(`The engine did not start: ${String(error)}`);
    watcher.onFailed(`Its Node could not be started (${String(error)}).`);
  }

  function start(): void {
    const started = performance.now();
    try {
      child = spawnEngine(log);
    } catch (error) {
      return fail(error);
    }
    const silence = setTimeout(() => watcher.onFailed('It has not answered for a minute.'), SILENT_MS);
    child.once('message', (address: string) => {
      clearTimeout(silence);
      watcher.onReady(address);
    });
    child.once('error', (error) => {
      clearTimeout(silence);
      fail(error);
    });
    child.once('exit', (code, signal) => {
      clearTimeout(silence);
      const cause = signal ?? `code ${code}`;
      log.write(`The engine ended with ${cause}.`);
      quickDeaths = performance.now() - started < QUICK_MS ? quickDeaths + 1 : 0;
      if (quickDeaths < MOST_QUICK_DEATHS) start();
      else watcher.onFailed(`It ended with ${cause}.`);
    });
  }

  start();
  return () => {
    child?.removeAllListeners('exit');
    if (child?.connected) child.disconnect();
  };
}

/** Not by `fork`, which Electron 45 refuses where the RunAsNode fuse is off (electron/electron#53831). */
function spawnEngine(log: Log): ChildProcess {
  const node = app.isPackaged
    ? join(process.resourcesPath, 'carried/node')
    : (process.env.LABELPICK_NODE ?? 'node');
  return spawn(node, [join(import.meta.dirname, 'engine.js')], {
    env: { ...process.env, LABELPICK_DEBUG: '1' },
    stdio: ['ignore', log.descriptor, log.descriptor, 'ipc'],
    windowsHide: true,
  });
}
