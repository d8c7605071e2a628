import { execFile, type ExecFileOptions } from 'node:child_process';
import { promisify } from 'node:util';
import { joined, type Message } from '../../domain/values/message';
import { UserError, messageOf } from '../messages/errors';

const REASON = /(\berror|Error)( \[\w+\])?:|ERR! stack|not found/;

/** Returns its output. A failure's message has what it wrote to standard error, from the second line on. */
export async function runProgram(program: string, args: string[], options: ExecFileOptions): Promise<string> {
  const terms = { maxBuffer: Infinity, windowsHide: true, ...options, encoding: 'utf8' } as const;
  return (await promisify(execFile)(program, args, terms)).stdout;
}

/** If it fails, the user hears that, with the line of its output that says why, and then the cure. */
export async function runInstaller(
  [program, ...args]: string[],
  options: ExecFileOptions,
  { failure, cure }: { failure: string; cure: Message },
): Promise<void> {
  await runProgram(program, args, options).catch((error: unknown) => {
    const output = messageOf(error).trim().split('\n');
    const reason = output.slice(1).find((line) => REASON.test(line)) ?? output.at(-1);
    throw new UserError(joined(`${failure} (${reason?.trim()}).`, cure), { cause: error });
  });
}
