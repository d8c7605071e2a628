import { fork, type ChildProcess } from 'node:child_process';
import { packageFile } from '../common/paths';
import type { Work } from '../common/work';
import { nativeEnvironment } from '../compute/native-package';
import type { RunTask, TaskOutput } from '../workflow/tasks';
import type { FromJob, ToJob } from './job-messages';

/** How long a cancelled task has to stop by itself. */
const GRACE_MS = 500;

/** Runs tasks in processes of their own. One is kept waiting, since starting TensorFlow takes a second. */
export class JobRunner {
  private waiting: ChildProcess | undefined;
  private readonly all = new Set<ChildProcess>();

  readonly run: RunTask = async (name, input, work) => {
    work.signal.throwIfAborted();
    const child = this.waiting ?? this.start();
    this.waiting = undefined;
    try {
      const output = await supervise(child, { type: 'run', name, input }, work);
      if (this.waiting) child.kill();
      else this.waiting = child;
      return output as TaskOutput<typeof name>;
    } catch (error) {
      // A task that failed may have steps still in flight, which must not outlive it.
      await stop(child);
      work.signal.throwIfAborted();
      throw error;
    }
  };

  close(): void {
    this.waiting = undefined;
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
    // A message that cannot be sent means that the process is gone, which 'exit' reports.
    child.on('error', () => {});
    return child.once('exit', () => {
      this.all.delete(child);
      if (this.waiting === child) this.waiting = undefined;
    });
  }
}

function supervise(child: ChildProcess, request: ToJob, work: Work): Promise<unknown> {
  const ended = new AbortController();
  return new Promise((resolve, reject) => {
    const onMessage = (message: FromJob): void => {
      if (message.type === 'progress') work.report(message.progress);
      else if (message.type === 'done') resolve(message.output);
      else reject(Object.assign(new Error(message.message), { stack: message.stack }));
    };
    const onExit = (code: number | null, signal: string | null): void =>
      reject(new Error(`The job's process ended (${signal ?? code}), perhaps for lack of memory. Nothing was lost; try again.`));
    child.on('message', onMessage).once('exit', onExit).send(request);
    ended.signal.onabort = () => child.off('message', onMessage).off('exit', onExit);
    work.signal.addEventListener('abort', () => reject(new Error('Cancelled.')), { signal: ended.signal });
  }).finally(() => ended.abort());
}

/** Killing is safe: a task writes only to the cache, in transactions, and to folders that are then removed. */
async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const exited = new Promise((resolve) => child.once('exit', resolve));
  child.kill('SIGKILL');
  await exited;
}
