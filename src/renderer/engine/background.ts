import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Message } from '../../main/api/contract';
import { failureOf } from './client';
import { useBusy } from './jobs';
import { JobRunner, useRunner, wasStopped, type Start } from './runner';

export interface BackgroundJob<Result> {
  state: 'working' | 'done' | 'stopped' | 'failed';
  /** That of the last run that ended well, which may be out of date. */
  result: Result | undefined;
  failure: Message | undefined;
  runner: JobRunner;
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
  const runner = useRunner();
  const [ended, setEnded] = useState<{ key?: string; result?: Result; failure?: Message }>({});
  const [stopped, setStopped] = useState(false);
  const due = ended.key !== key;
  const mayRun = !useBusy() && enabled && !stopped;

  const run = useEffectEvent(async (): Promise<void> => {
    try {
      const result = await runner.run(start);
      await afterwards?.();
      setEnded({ key, result });
    } catch (error) {
      if (!wasStopped(error)) setEnded({ key, result: ended.result, failure: failureOf(error) });
    }
  });
  useEffect(() => {
    if (!due || !mayRun) return undefined;
    const timer = setTimeout(() => void run(), delayMs);
    return () => {
      clearTimeout(timer);
      runner.stop();
    };
  }, [due, mayRun, ended, delayMs, runner]);

  return useMemo(() => {
    const [waiting, over] = [stopped ? 'stopped' : 'working', ended.failure ? 'failed' : 'done'] as const;
    return {
      state: due ? waiting : over,
      result: ended.result,
      failure: ended.failure,
      runner,
      stop: () => setStopped(true),
      restart() {
        setStopped(false);
        setEnded(({ result }) => ({ result }));
      },
    };
  }, [due, stopped, ended, runner]);
}
