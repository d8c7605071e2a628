import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { finish, type Message, type Progress } from '../../main/api/contract';
import { failureOf } from './client';
import { useJobs, type Start } from './jobs';

/** Holds a job's progress outside React, so that only what shows it is drawn again. */
export class ProgressFeed {
  private latest: Progress | null = null;
  private readonly listeners = new Set<() => void>();

  readonly read = (): Progress | null => this.latest;

  readonly write = (progress: Progress | null): void => {
    this.latest = progress;
    for (const listener of this.listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export interface BackgroundJob<Result> {
  state: 'working' | 'done' | 'stopped' | 'failed';
  /** That of the last run that ended well, which may be out of date. */
  result: Result | undefined;
  failure: Message | undefined;
  feed: ProgressFeed;
  stop: () => void;
  restart: () => void;
}

interface Plan<Result> {
  /** It runs again when this changes, once the run under way has ended. */
  key: string;
  enabled?: boolean;
  delayMs?: number;
  start: Start<Result>;
  /** Awaited before the job counts as done. */
  afterwards?: () => Promise<unknown>;
}

/** Work that the window goes on beside. It gives way to the running job. */
export function useBackgroundJob<Result>({
  key,
  enabled = true,
  delayMs = 0,
  start,
  afterwards,
}: Plan<Result>): BackgroundJob<Result> {
  const [feed] = useState(() => new ProgressFeed());
  const [ended, setEnded] = useState<{ key?: string; result?: Result; failure?: Message }>({});
  const [stopped, setStopped] = useState(false);
  const due = ended.key !== key;
  const mayRun = !useJobs().busy && enabled && !stopped;

  const run = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    try {
      const result = await finish(start({ signal }), feed.write);
      await afterwards?.();
      if (!signal.aborted) setEnded({ key, result });
    } catch (error) {
      if (!signal.aborted) setEnded({ key, result: ended.result, failure: failureOf(error) });
    } finally {
      feed.write(null);
    }
  });
  useEffect(() => {
    if (!due || !mayRun) return undefined;
    const controller = new AbortController();
    const timer = setTimeout(() => void run(controller.signal), delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [due, mayRun, ended, delayMs]);

  return useMemo(() => {
    const [waiting, over] = [stopped ? 'stopped' : 'working', ended.failure ? 'failed' : 'done'] as const;
    return {
      state: due ? waiting : over,
      result: ended.result,
      failure: ended.failure,
      feed,
      stop: () => setStopped(true),
      restart() {
        setStopped(false);
        setEnded(({ result }) => ({ result }));
      },
    };
  }, [due, stopped, ended, feed]);
}
