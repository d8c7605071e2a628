import { spawn, type ChildProcess } from 'node:child_process';
import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { on, once } from 'node:events';
import type { Work } from '../common/control/work';
import { packageFile } from '../common/files/installation';
import { UserError } from '../common/messages/errors';
import { textOf } from '../domain/values/message';
import type { FromWorker, ToWorker } from './protocol';
import type { Routine } from './routine';

const SHARE_OF_MEMORY = 0.75;
/**
 * For a large file of labels. Under so high a limit, V8 would let the heap grow to four times what is in use. And once
 * a file's boxes have lived long, it would take every passing copy of a box for long-lived too.
 */
const COLLECTING = [
  '--heap-growing-percent=10',
  '--no-allocation-site-pretenuring',
  '--max-semi-space-size=16',
  '--expose-gc',
];

/** The parent's end of one worker process. */
export class Worker {
  /** This process's own. */
  static readonly living = new Set<Worker>();
  /** Whether a crash now may be a GPU's fault. */
  isOnGpu = false;
  readonly process: ChildProcess;

  /** `entry` names one of the build's entries. */
  constructor(entry: 'worker' | 'model', env: NodeJS.ProcessEnv) {
    this.process = spawn(process.execPath, [heapFlag(), ...COLLECTING, packageFile(`out/main/${entry}.js`)], {
      // Otherwise ONNX Runtime reports each model that it loads to Microsoft.
      env: { ...env, ORT_DISABLE_TELEMETRY: '1' },
      // Or on Windows a console opens beside the app.
      windowsHide: true,
      serialization: 'advanced',
      // Standard output is the command line's, and libraries print notices to both.
      stdio: ['ignore', 'ignore', process.env.LABELPICK_DEBUG ? 'inherit' : 'ignore', 'ipc'],
    });
    Worker.living.add(this);
    this.process.once('exit', () => Worker.living.delete(this));
  }

  async run<Input, Output, Piece>(
    { name }: Routine<Input, Output, Piece>,
    input: Input,
    work: Work,
    receive?: (piece: Piece) => void,
  ): Promise<Output> {
    const child = this.process;
    const messages = on(child, 'message', { signal: work.signal, close: ['exit'] }) as AsyncIterable<
      [FromWorker]
    >;
    this.isOnGpu = false;
    child.ref();
    child.channel?.ref();
    child.send({ routine: name, input } satisfies ToWorker);
    for await (const [message] of messages) {
      switch (message.type) {
        case 'done':
          return message.output as Output;
        case 'failed':
          throw errorOf(message);
        case 'gpu':
          this.isOnGpu = message.inUse;
          break;
        case 'piece':
          receive?.(message.piece as Piece);
          break;
        case 'progress':
          work.report(message.progress);
      }
    }
    const cause = child.signalCode ?? `code ${child.exitCode}`;
    throw new Error(`The job's process ended (${cause}), perhaps for lack of memory. Nothing was lost.`);
  }

  /** Until its next routine, it does not keep the parent from ending. */
  rest(): void {
    this.process.unref();
    this.process.channel?.unref();
  }

  /** Prompt even inside a native call. */
  async kill(): Promise<void> {
    // Or the wait for a resting one would not keep this process alive.
    this.process.ref();
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }
}

/** Node's own limit is 4 GB at most, however much the machine has. */
function heapFlag(): string {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const bytes = Math.max(SHARE_OF_MEMORY * memory, getHeapStatistics().heap_size_limit);
  return `--max-old-space-size=${Math.floor(bytes / 2 ** 20)}`;
}

function errorOf({ message, stack, code, expected }: Extract<FromWorker, { type: 'failed' }>): Error {
  const cause = Object.assign(new Error(textOf(message)), { code });
  return Object.assign(expected ? new UserError(message) : new Error(cause.message), { stack, cause });
}
