// The engine of the command that is running.
import { Labelpick } from '../api/labelpick';
import { notify } from './output';
import { progressDisplay } from './progress-bars';

export class Interrupted extends Error {}

const interruption = new AbortController();
const bars = progressDisplay();

/** It opens projects and starts workers only as they are asked for. */
export const labelpick = new Labelpick();
export const interrupted = interruption.signal;

/** Its jobs show their progress, and run until they end or the user interrupts. */
export const api = labelpick.plain({
  signal: interrupted,
  onProgress(progress) {
    if (!progress.notice) return bars.show(progress);
    bars.stop();
    notify(progress.notice);
  },
  onEnd: () => bars.stop(),
});

/** Ctrl+C or a request to end cancels the command. A second one ends the process at once. */
export function heedInterruptions(): void {
  for (const name of ['SIGINT', 'SIGTERM'])
    process.once(name, () => interruption.abort(new Interrupted('Cancelled.')));
}
