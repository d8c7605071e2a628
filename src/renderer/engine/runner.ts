import { useState } from 'react';
import { finish, type Progress, type Running } from '../../main/api/contract';
import { Observable } from '../observable';

export interface Call {
  signal: AbortSignal;
}

export type Start<Result, Report = Progress> = (call: Call) => PromiseLike<Running<Result, Report>>;

interface Options<Report> extends Partial<Call> {
  onProgress?: (progress: Report) => void;
  /** Awaited however it ends, while its progress still shows. */
  afterwards?: () => unknown;
}

/** Runs one job at a time. */
export class JobRunner {
  private controller: AbortController | undefined;
  readonly progress = new Observable<Progress | null>(null);

  readonly stop = (): void => this.controller?.abort();

  /** Stops the last job, and gives the next its signal. */
  takeTurn(): AbortSignal {
    this.stop();
    this.progress.set(null);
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
        this.progress.set(progress);
        onProgress?.(progress);
      }).finally(() => signal.throwIfAborted());
    } finally {
      await afterwards?.();
      if (this.hasTurn(signal)) this.progress.set(null);
    }
  }
}

export function wasStopped(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

export function useRunner(): JobRunner {
  return useState(() => new JobRunner())[0];
}
