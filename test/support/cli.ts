import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const BIN = join(import.meta.dirname, '../../bin/labelpick.js');

export function labelpick(args, env = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, stdout, stderr };
}

/** Starts a command that serves, and waits for the address that it prints. */
export async function serving(args, env = {}) {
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
