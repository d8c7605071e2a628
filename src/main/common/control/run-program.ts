import { execFile, type ExecFileOptions } from 'node:child_process';
import { promisify } from 'node:util';

/** Returns its output. A failure's message has what it wrote to standard error, from the second line on. */
export async function runProgram(program: string, args: string[], options: ExecFileOptions): Promise<string> {
  const terms = { maxBuffer: Infinity, windowsHide: true, ...options, encoding: 'utf8' } as const;
  return (await promisify(execFile)(program, args, terms)).stdout;
}
