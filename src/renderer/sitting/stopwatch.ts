import { useEffect, useState } from 'react';

/** Nobody who is at work stays so long without a key or a move of the pointer. */
const PAUSE_SECONDS = 30;

/** Counts the time between signs of work, and leaves the pauses out. Moments are in milliseconds. */
export class Stopwatch {
  private seconds = 0;

  constructor(private last: number | undefined) {}

  notice(at: number): void {
    const gap = (at - (this.last ?? at)) / 1000;
    if (gap <= PAUSE_SECONDS) this.seconds += gap;
    this.last = at;
  }

  /** Until the next sign of work. */
  pause(at: number): void {
    this.notice(at);
    this.last = undefined;
  }

  /** The seconds since the last lap. */
  lap(at: number): number {
    this.notice(at);
    const { seconds } = this;
    this.seconds = 0;
    return Number(seconds.toFixed(3));
  }
}

/** Gives the function that takes a lap. The watch stands while the window is left, and while it `isPaused`. */
export function useStopwatch(isPaused: boolean): () => number {
  const [watch] = useState(() => new Stopwatch(performance.now()));
  useEffect(() => {
    if (isPaused) return watch.pause(performance.now());
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel'])
      window.addEventListener(type, () => watch.notice(performance.now()), {
        capture: true,
        passive: true,
        signal,
      });
    window.addEventListener('blur', () => watch.pause(performance.now()), { signal });
    return () => listening.abort();
  }, [watch, isPaused]);
  return () => watch.lap(performance.now());
}
