import { EventEmitter, on } from 'node:events';
import { createWork } from '../../common/control/work';
import type { Progress } from '../../domain/jobs';
import type { Job } from '../../worker/routine';
import type { Workers } from '../../worker/workers';
import { asFailure } from './failure';

/** Runs long work as a stream of its progress. Aborting, or leaving the stream, cancels it and waits for it. */
export async function* streamJob<Result>(
  workers: Workers,
  signal: AbortSignal | undefined,
  perform: (job: Job) => Promise<Result>,
): AsyncGenerator<Progress, Result> {
  const events = new EventEmitter();
  const reports = on(events, 'progress', { close: ['end'] }) as AsyncIterable<[Progress]>;
  const left = new AbortController();
  const cancelled = signal ? AbortSignal.any([signal, left.signal]) : left.signal;

  const result = perform(
    workers.jobFor(createWork((progress) => events.emit('progress', progress), cancelled)),
  );
  const ended = Promise.allSettled([result]).then(() => events.emit('end'));
  try {
    for await (const [progress] of reports) yield progress;
    return await result;
  } catch (error) {
    throw asFailure(error);
  } finally {
    left.abort();
    await ended;
  }
}
