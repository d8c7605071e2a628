import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

const BIN = join(import.meta.dirname, '../../bin/labelpick.js');

/** `through` is a program, with its arguments, that runs the rest. */
export function labelpick(args: string[], env = {}, through: string[] = []) {
  const [program, ...rest] = [...through, process.execPath, BIN, ...args];
  const { status, stdout, stderr } = spawnSync(program, rest, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, stdout, stderr };
}

/** Lets the test go on meanwhile. It rejects if the command fails. */
export function labelpickBeside(args: string[]) {
  return promisify(execFile)(process.execPath, [BIN, ...args]);
}

/** Starts a command that serves, and waits for the address that it prints. */
export async function serving(args: string[], env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { env: { ...process.env, ...env } });
  const closed = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  for await (const address of createInterface(child.stdout)) {
    if (!address.startsWith('http')) continue;
    child.stdout.resume();
    const stop = async () => {
      child.kill();
      await closed;
      return stderr;
    };
    return { address, stop };
  }
  throw new Error(`labelpick printed no address: ${stderr}`);
}
