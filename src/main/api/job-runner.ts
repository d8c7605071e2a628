import { fork, type ChildProcess } from 'node:child_process';
import { on, once } from 'node:events';
import { availableParallelism } from 'node:os';
import { explain, UserError } from '../common/errors';
import { packageFile } from '../common/installation';
import type { Work } from '../common/work';
import { nativeEnvironment } from '../compute/native-package';
import {
  COMPUTING_TASKS,
  type TaskInput,
  type TaskName,
  type TaskOutput,
  type TaskPiece,
} from '../workflow/tasks';
import type { FromJob, ToJob } from './job-messages';

/**
 * Runs tasks in processes of their own. One is kept waiting, since starting TensorFlow takes a second.
 * A cancelled task is killed, which is prompt even inside a native call. It is safe too: a task writes only to
 * the cache, in transactions, and to folders that its caller then removes.
 */
export class JobRunner {
  private waiting: ChildProcess | undefined;
  private readonly all = new Set<ChildProcess>();
  private readonly onGpu = new WeakSet<ChildProcess>();
  private gpuHasFailed = false;

  /** `mend` hears of a task's failure in a project, and says whether it has thrown a damaged cache away. */
  constructor(private readonly mend: (project: string, cause: unknown) => boolean) {}

  readonly run = async <Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    work: Work,
    receive?: (piece: TaskPiece<Name>) => void,
  ): Promise<TaskOutput<Name>> => {
    work.signal.throwIfAborted();
    const child = this.waiting ?? this.start();
    this.waiting = undefined;
    try {
      const output = await this.supervise(child, { name, input }, work, (piece) =>
        receive?.(piece as TaskPiece<Name>),
      );
      this.dismissWaiting();
      this.waiting = child;
      return output as TaskOutput<Name>;
    } catch (error) {
      // A task that failed may have steps still in flight, which must not outlive it.
      if (child.kill('SIGKILL')) await once(child, 'exit');
      if (input && 'project' in input && error instanceof Error && this.mend(input.project, error.cause)) {
        work.notify('The cache was damaged, so it is being made again. No label is lost.');
        return this.run(name, input, work, receive);
      }
      const gpuAtFault =
        this.onGpu.has(child) && COMPUTING_TASKS.includes(name) && !(error instanceof UserError);
      if (!gpuAtFault || work.signal.aborted) throw error;
      this.gpuHasFailed = true;
      this.dismissWaiting();
      work.notify(`The GPU failed, so the work goes on with the CPU. ${explain(error)}`);
      return this.run(name, input, work, receive);
    }
  };

  /** The next task then gets a new process, and with it a newly chosen back end. */
  dismissWaiting(): void {
    this.waiting?.kill('SIGKILL');
    this.waiting = undefined;
  }

  close(): void {
    this.dismissWaiting();
    for (const child of this.all) {
      this.onGpu.delete(child);
      child.kill('SIGKILL');
    }
  }

  private start(): ChildProcess {
    const child = fork(packageFile('out/main/job.js'), {
      env: {
        // Images are read and decoded on libuv's threads, which are four unless it is told otherwise.
        UV_THREADPOOL_SIZE: String(availableParallelism() + 2),
        ...nativeEnvironment(),
        ...(this.gpuHasFailed && { LABELPICK_BACKEND: 'cpu' }),
      },
      execArgv: [],
      serialization: 'advanced',
      // Standard output is the command line's, and libraries print notices to both.
      stdio: ['ignore', 'ignore', process.env.LABELPICK_DEBUG ? 'inherit' : 'ignore', 'ipc'],
    });
    this.all.add(child);
    return child.once('exit', () => {
      this.all.delete(child);
      if (this.waiting === child) this.waiting = undefined;
    });
  }

  private async supervise(
    child: ChildProcess,
    request: ToJob,
    work: Work,
    receive: (piece: unknown) => void,
  ): Promise<unknown> {
    const messages = on(child, 'message', { signal: work.signal, close: ['exit'] }) as AsyncIterable<
      [FromJob]
    >;
    child.send(request);
    for await (const [message] of messages) {
      switch (message.type) {
        case 'done':
          return message.output;
        case 'failed':
          throw Object.assign(new (message.expected ? UserError : Error)(message.message), {
            stack: message.stack,
            cause: Object.assign(new Error(message.message), { code: message.code }),
          });
        case 'gpu':
          if (message.inUse) this.onGpu.add(child);
          else this.onGpu.delete(child);
          break;
        case 'piece':
          receive(message.piece);
          break;
        case 'progress':
          work.report(message.progress);
      }
    }
    const cause = child.signalCode ?? `code ${child.exitCode}`;
    throw new Error(`The job's process ended (${cause}), perhaps for lack of memory. Nothing was lost.`);
  }
}
