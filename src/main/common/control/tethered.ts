import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';

export interface Tethered {
  stdout: Readable;
  stderr: Readable;
  succeeded: Promise<boolean>;
  /** Ends it, and all that it has started. */
  stop(): Promise<void>;
}

/**
 * Runs a program, and kills it once the shell's input closes, which the system does however this process ends. The
 * program may be a script around the real one, so after a failure the whole group goes.
 */
const TETHER = `exec 3<&0
"$@" 3<&- & program=$!
exec >/dev/null 2>&1
{ read -r _ <&3; kill -9 $program; } &
wait $program; status=$?
kill -9 $!; wait
[ $status = 0 ] || kill -9 0`;
/** A process that waits for a lost disk cannot be killed. */
const LONGEST_WAIT_MS = 1000;

/** Starts a program that cannot outlive this process, even if that is killed. On Windows no child does. */
export function startTethered(program: string, args: string[]): Tethered {
  const isWindows = process.platform === 'win32';
  const child = isWindows
    ? spawn(program, args, { windowsHide: true })
    : spawn('/bin/sh', ['-c', TETHER, 'sh', program, ...args], { detached: true });
  const succeeded = once(child, 'exit').then(
    ([status]) => status === 0,
    () => false,
  );
  return {
    stdout: child.stdout,
    stderr: child.stderr,
    succeeded,
    async stop() {
      child.stdin.destroy();
      if (isWindows) child.kill();
      const patience = new AbortController();
      await Promise.race([succeeded, setTimeout(LONGEST_WAIT_MS, undefined, patience)]);
      patience.abort();
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      child.unref();
    },
  };
}
