import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sum } from 'd3-array';
import { packageFile } from '../../src/main/common/files/installation';

const SAMPLE_EVERY_MS = 200;

/** Runs the built command line, from its start to its exit. The memory is that of all its processes together. */
export async function measureCommand(
  args: string[],
  env = {},
  { watchMemory = true } = {},
): Promise<{ seconds: number; peakBytes: number }> {
  const started = performance.now();
  const child = spawn(process.execPath, [packageFile('bin/labelpick.js'), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [log, peakBytes] = ['', 0];
  child.stderr.on('data', (text) => (log += text));
  const ended = once(child, 'close').then(() => performance.now());
  // Watching takes a tenth of two cores from the command.
  while (watchMemory && !(await Promise.race([ended, setTimeout(SAMPLE_EVERY_MS)]))) {
    peakBytes = Math.max(peakBytes, await residentBytes(child.pid ?? NaN));
  }
  await ended;
  if (child.exitCode !== 0) throw new Error(log);
  return { seconds: ((await ended) - started) / 1000, peakBytes };
}

async function residentBytes(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const processes = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const withChildren = (id: number): number =>
    sum(processes, ([pid, parent, kilobytes]) =>
      pid === id ? 1024 * kilobytes : parent === id ? withChildren(pid) : 0,
    );
  return withChildren(root);
}
