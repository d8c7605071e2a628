import { fork, type ChildProcess } from 'node:child_process';
import { on, once } from 'node:events';
import { packageFile } from '../common/paths';
import type { Work } from '../common/work';
import { nativeEnvironment } from '../compute/native-package';
import type { RunTask, TaskOutput } from '../workflow/tasks';
import type { FromJob, ToJob } from './job-messages';

/**
 * Runs tasks in processes of their own. One is kept waiting, since starting TensorFlow takes a second.
 * A cancelled task is killed, which is prompt even inside a native call. It is safe too: a task writes only to
 * the cache, in transactions, and to folders that its caller then removes.
 */
export class JobRunner {
  private waiting: ChildProcess | undefined;
  private readonly all = new Set<ChildProcess>();

  readonly run: RunTask = async (name, input, work) => {
    work.signal.throwIfAborted();
    const child = this.waiting ?? this.start();
    this.waiting = undefined;
    try {
      const output = await supervise(child, { name, input }, work);
      this.dismissWaiting();
      this.waiting = child;
      return output as TaskOutput<typeof name>;
    } catch (error) {
      // A task that failed may have steps still in flight, which must not outlive it.
      if (child.kill('SIGKILL')) await once(child, 'exit');
      throw error;
    }
  };

  /** The next task then gets a new process, and with it a newly chosen back end. */
  dismissWaiting(): void {
    this.waiting?.kill('SIGKILL');
    this.waiting = undefined;
  }

  close(): void {
    for (const child of this.all) child.kill('SIGKILL');
  }

  private start(): ChildProcess {
    const child = fork(packageFile('out/main/job.js'), {
      env: nativeEnvironment(),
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
}

async function supervise(child: ChildProcess, request: ToJob, work: Work): Promise<unknown> {
  const messages = on(child, 'message', { signal: work.signal, close: ['exit'] }) as AsyncIterable<[FromJob]>;
  child.send(request);
  for await (const [message] of messages) {
    if (message.type === 'done') return message.output;
    if (message.type === 'failed') throw Object.assign(new Error(message.message), { stack: message.stack });
    work.report(message.progress);
  }
  const cause = child.signalCode ?? `code ${child.exitCode}`;
  throw new Error(
    `The job's process ended (${cause}), perhaps for lack of memory. Nothing was lost; try again.`,
  );
}
