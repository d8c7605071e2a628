import { useState, useSyncExternalStore } from 'react';
import { finish, type Progress, type Running } from '../../main/api/contract';

export interface Call {
  signal: AbortSignal;
}

export type Start<Result, Report = Progress> = (call: Call) => PromiseLike<Running<Result, Report>>;

interface Options<Report> extends Partial<Call> {
  onProgress?: (progress: Report) => void;
  /** Awaited however it ends, while its progress still shows. */
  afterwards?: () => unknown;
}

/** Runs one job at a time. It holds the progress outside React, so that only what shows that is drawn again. */
export class JobRunner {
  private controller: AbortController | undefined;
  private progress: Progress | null = null;
  private readonly listeners = new Set<() => void>();

  readonly stop = (): void => this.controller?.abort();

  /** Stops the last job, and gives the next its signal. */
  takeTurn(): AbortSignal {
    this.stop();
    this.show(null);
    this.controller = new AbortController();
    return this.controller.signal;
  }

  hasTurn(signal: AbortSignal): boolean {
    return signal === this.controller?.signal;
  }

  /** A job that is stopped rejects, with what `wasStopped` knows. */
  async run<Result, Report extends Progress>(
    start: Start<Result, Report>,
    { signal = this.takeTurn(), onProgress, afterwards }: Options<Report> = {},
  ): Promise<Result> {
    try {
      return await finish(start({ signal }), (progress) => {
        signal.throwIfAborted();
        this.show(progress);
        onProgress?.(progress);
      }).finally(() => signal.throwIfAborted());
    } finally {
      await afterwards?.();
      if (this.hasTurn(signal)) this.show(null);
    }
  }

  readonly read = (): Progress | null => this.progress;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private show(progress: Progress | null): void {
    this.progress = progress;
    for (const listener of this.listeners) listener();
  }
}

export function wasStopped(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

export function useRunner(): JobRunner {
  return useState(() => new JobRunner())[0];
}

export function useProgress(runner: JobRunner): Progress | null {
  return useSyncExternalStore(runner.subscribe, runner.read);
}
