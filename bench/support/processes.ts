// Measures of the built command line that a busy machine does not spoil. They need a POSIX shell.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sum } from 'd3-array';
import { packageFile } from '../../src/main/common/files/installation';

const COMMAND = packageFile('bin/labelpick.js');

/** The CPU's seconds are those of all its processes together. */
export type Cost = Record<'seconds' | 'cpuSeconds', number>;

export async function costOfCommand(args: string[]): Promise<Cost> {
  const started = performance.now();
  const script = '"$@" > /dev/null && times';
  const { stdout } = await promisify(execFile)('sh', [
    '-c',
    script,
    'sh',
    process.execPath,
    COMMAND,
    ...args,
  ]);
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: sum(stdout.matchAll(/(\d+)m([\d.]+)s/g), ([, minutes, seconds]) => 60 * +minutes + +seconds),
  };
}

/** Presses Ctrl+C `after` some seconds. Returns how long its last process lived on, or undefined if it had ended. */
export async function secondsToCancel(args: string[], after: number): Promise<number | undefined> {
  const child = spawn(process.execPath, [COMMAND, ...args], { stdio: 'ignore', detached: true });
  if (await Promise.race([once(child, 'exit'), setTimeout(1000 * after)])) return undefined;
  const [group, started] = [-(child.pid ?? NaN), performance.now()];
  process.kill(group, 'SIGINT');
  while (hasProcesses(group)) await setTimeout(10);
  return (performance.now() - started) / 1000;
}

function hasProcesses(group: number): boolean {
  try {
    return process.kill(group, 0);
  } catch {
    return false;
  }
}
