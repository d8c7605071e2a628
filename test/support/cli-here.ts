import { vi } from 'vitest';
import { runCommand } from '../../src/main/cli/program';
import { labelpick } from '../../src/main/cli/session';
import { Workers } from '../../src/main/worker/workers';

/** Runs a command in this process with `engine`'s workers, which saves starting two processes. */
export async function labelpickHere(engine, args) {
  const printed = { stdout: '', stderr: '' };
  const { jobFor } = Workers.prototype;
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((text) => (printed.stdout += `${text}\n`)),
    vi.spyOn(console, 'error').mockImplementation((text) => (printed.stderr += `${text}\n`)),
    vi.spyOn(process, 'once').mockReturnThis(),
    vi.spyOn(Workers.prototype, 'jobFor').mockImplementation((work) => jobFor.call(engine.workers, work)),
  ];
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    labelpick.close();
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
