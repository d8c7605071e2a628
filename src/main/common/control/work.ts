import { setImmediate } from 'node:timers/promises';
import type { Progress } from '../../domain/jobs';
import type { Message } from '../../domain/values/message';

/** Counts finished steps of a stage. Rejects once the work is cancelled. */
export type Advance = (steps?: number) => Promise<void>;

/** What long work is given, so that it can be watched and cancelled. */
export interface Work {
  signal: AbortSignal;
  stage(name: string, total?: number): Advance;
  notify: (notice: Message, kind?: { passing: boolean }) => void;
  /** Passes on the progress of work done elsewhere. */
  report(progress: Progress): void;
}

const REPORT_EVERY_MS = 100;
const ESTIMATE_AFTER_MS = 400;

export function createWork(
  show: (progress: Progress) => void = () => {},
  signal: AbortSignal = new AbortController().signal,
): Work {
  let latest: Progress = { stage: 'Starting', done: 0, total: null, secondsLeft: null };
  const report = (progress: Progress): void => show((latest = progress));
  return {
    signal,
    report,
    notify: (notice, kind) => show({ ...latest, notice, passing: kind?.passing }),
    stage(stage, total) {
      signal.throwIfAborted();
      const started = performance.now();
      let reported = started;
      let done = 0;
      report({ stage, done, total: total ?? null, secondsLeft: null });

      return async (steps = 1) => {
        done += steps;
        const now = performance.now();
        if (now - reported >= REPORT_EVERY_MS || done === total) {
          reported = now;
          report({ stage, done, total: total ?? null, secondsLeft: secondsLeft(now - started, done, total) });
          // Arithmetic never leaves the microtask queue, so no message could come or go without this.
          await setImmediate();
        }
        signal.throwIfAborted();
      };
    },
  };
}

function secondsLeft(elapsedMs: number, done: number, total: number | undefined): number | null {
  if (total === undefined || done === 0 || elapsedMs < ESTIMATE_AFTER_MS) return null;
  return Math.ceil(((elapsedMs / done) * (total - done)) / 1000);
}
