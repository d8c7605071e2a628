import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { createWork, type Advance } from '../common/control/work';
import { readingEvents } from '../common/files/reading-events';
import { codeOf, explain, UserError } from '../common/messages/errors';
import { gpuEvents } from '../compute/backend/gpu-events';
import type { FromWorker, ToWorker } from './protocol';
import type { Routine } from './routine';
import { Worker } from './worker';

/** Makes this process a worker, which runs these routines for its parent, one at a time. */
export function serveRoutines(routines: Routine[]): void {
  async function perform({ routine: wanted, input }: ToWorker): Promise<unknown> {
    const routine = routines.find(({ name }) => name === wanted);
    if (!routine) throw new Error(`This worker has no routine "${wanted}".`);
    const work = createWork((progress) => send({ type: 'progress', progress }));
    // The caller's types have matched the input to the routine.
    const output = await routine.perform(input as never, work, (piece) => send({ type: 'piece', piece }));
    // A model's processes must not end any sooner. libtensorflow's matrix product moves the stack into a buffer on the
    // heap (oneDNN's `sgemm_nocopy_driver`), and a signal such as SIGCHLD then writes outside that buffer.
    await Promise.all([...Worker.living].map((child) => child.kill()));
    return output;
  }

  process.on('message', (request: ToWorker) => {
    perform(request).then((output) => send({ type: 'done', output }), sendFailure);
  });
  gpuEvents.on('using', (inUse) => send({ type: 'gpu', inUse }));
  gpuEvents.on('failed', (message) => send({ type: 'failed', message }));
  watchLongReadings();
  process.on('disconnect', () => process.exit());
  // Ctrl+C reaches every process of the terminal. The parent decides what it means.
  process.on('SIGINT', () => {});
}

function watchLongReadings(): void {
  const work = createWork((progress) => send({ type: 'progress', progress }));
  let advance: Advance | undefined;
  readingEvents.on('started', (name, megabytes) => {
    advance = work.stage(`Reading ${basename(name)}, in MB`, megabytes);
    // V8 would let the heap grow to four times what is in use.
    setFlagsFromString('--heap-growing-percent=20');
  });
  readingEvents.on('advanced', () => void advance?.());
}

function send(message: FromWorker): void {
  process.send?.(message);
}

function sendFailure(error: unknown): void {
  send({
    type: 'failed',
    message: explain(error),
    stack: error instanceof Error ? error.stack : undefined,
    code: codeOf(error),
    expected: error instanceof UserError,
  });
}
