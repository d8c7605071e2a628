import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Matrix } from '../../src/main/compute/matrix';
import { cacheFolder } from './places';

const PEERS = join(import.meta.dirname, '../peers');

let installed: string | undefined;

/** A Python with the peers installed, in an environment of its own. */
function peerPython(): string {
  return (installed ??= pythonWith('python', ['-r', join(PEERS, 'requirements.txt')]));
}

export function pythonWith(environment: string, requirements: string[]): string {
  const folder = cacheFolder(environment);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  execFileSync(python, ['-m', 'pip', 'install', '-q', '--disable-pip-version-check', ...requirements], {
    stdio: 'inherit',
  });
  return python;
}

/** Runs a script of bench/peers, which reads JSON and prints JSON. */
export function runPeer<Result>(script: string, input: unknown, python = peerPython()): Result {
  const output = execFileSync(python, ['-B', join(PEERS, script)], {
    input: JSON.stringify(input),
    encoding: 'utf8',
    maxBuffer: Infinity,
    // A peer's progress bars are shown only if it fails.
    stdio: 'pipe',
  });
  return JSON.parse(output) as Result;
}

/** A matrix for `unpack` of bench/peers/exchange.py. */
export function packed({ columns, data }: Matrix): { columns: number; bytes: string } {
  return { columns, bytes: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64') };
}
