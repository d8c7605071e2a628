import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { createWork, type Work } from '../common/control/work';
import { explain, UserError } from '../common/messages/errors';
import { nativeEnvironment } from '../compute/backend/environment';
import { joined } from '../domain/values/message';
import type { Job, Routine } from './routine';
import { Worker } from './worker';

/**
 * Runs routines in workers. One is kept waiting, since starting TensorFlow takes a second. A cancelled routine is
 * killed, which is safe: it writes only in transactions, and to folders that its caller then removes.
 */
export class Workers {
  private waiting: Worker | undefined;
  private readonly all = new Set<Worker>();
  private resident: { worker: Worker; lastRun: Promise<unknown> } | undefined;
  private gpuHasFailed = false;

  /** `mend` hears of a routine's failure in a project, and says whether it has thrown a damaged cache away. */
  constructor(private readonly mend: (project: string, cause: unknown) => boolean) {}

  jobFor(work: Work): Job {
    return { ...work, run: (step, input, receive) => this.run(step, input, work, receive) };
  }

  /** The next routine then gets a new process, and with it a newly chosen back end. */
  dismissWaiting(): void {
    void this.waiting?.kill();
    this.waiting = undefined;
  }

  close(): void {
    this.waiting = undefined;
    for (const worker of this.all) {
      worker.isOnGpu = false;
      void worker.kill();
    }
  }

  private async run<Input, Output, Piece>(
    step: Routine<Input, Output, Piece>,
    input: Input,
    work: Work,
    receive?: (piece: Piece) => void,
  ): Promise<Output> {
    work.signal.throwIfAborted();
    if (step.isResident) return this.runResident(step, input, work);
    const worker = this.waiting ?? this.start();
    this.waiting = undefined;
    try {
      const output = await worker.run(step, input, work, receive);
      this.keepWaiting(worker);
      return output;
    } catch (error) {
      if (step.onlyReads && error instanceof UserError) this.keepWaiting(worker);
      // A routine that failed may have steps still in flight, which must not outlive it.
      else await worker.kill();
      const project = input instanceof Object && 'project' in input && String(input.project);
      if (project && error instanceof Error && this.mend(project, error.cause)) {
        work.notify('The cache was damaged, so it is being made again. No label is lost.');
        return this.run(step, input, work, receive);
      }
      const gpuAtFault = worker.isOnGpu && !(error instanceof UserError);
      if (!gpuAtFault || work.signal.aborted) throw error;
      this.gpuHasFailed = true;
      this.dismissWaiting();
      work.notify(joined('The GPU failed, so the work goes on with the CPU.', explain(error)));
      return this.run(step, input, work, receive);
    }
  }

  private keepWaiting(worker: Worker): void {
    this.dismissWaiting();
    this.waiting = worker;
  }

  /** One after another. A cancelled one is no longer waited for, and runs to its end. */
  private runResident<Input, Output>(
    step: Routine<Input, Output>,
    input: Input,
    work: Work,
  ): Promise<Output> {
    const resident = (this.resident ??= { worker: this.start(), lastRun: Promise.resolve() });
    const result = resident.lastRun.then(() => {
      work.signal.throwIfAborted();
      return resident.worker.run(
        step,
        input,
        createWork((progress) => work.report(progress)),
      );
    });
    resident.lastRun = Promise.allSettled([result]);
    return Promise.race([
      result,
      once(work.signal, 'abort').then(() => Promise.reject(work.signal.reason as Error)),
    ]);
  }

  private start(): Worker {
    const worker = new Worker('worker', {
      // Images are read and decoded on libuv's threads, which are four unless it is told otherwise.
      UV_THREADPOOL_SIZE: String(availableParallelism() + 2),
      ...nativeEnvironment(),
      ...(this.gpuHasFailed && { LABELPICK_BACKEND: 'cpu' }),
    });
    this.all.add(worker);
    worker.process.once('exit', () => {
      this.all.delete(worker);
      if (this.waiting === worker) this.waiting = undefined;
      if (this.resident?.worker === worker) this.resident = undefined;
    });
    return worker;
  }
}
