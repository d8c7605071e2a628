import { finish, type Running } from '../api/contract';
import { Labelpick, type Api } from '../api/labelpick';
import { progressDisplay } from './progress-bars';
import { notify } from './reports';

/** What a command has to work with: the API, with no port. */
export interface Session {
  api: Api;
  /** Runs a job with progress bars, until it ends or the user interrupts. */
  watch: <Result>(start: (options: { signal: AbortSignal }) => Promise<Running<Result>>) => Promise<Result>;
}

export class Interrupted extends Error {}

/** Aborts on Ctrl+C or a request to end. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'])
    process.once(name, () => controller.abort(new Interrupted('Cancelled.')));
  return controller.signal;
}

export async function withSession<Result>(use: (session: Session) => Promise<Result>): Promise<Result> {
  const labelpick = new Labelpick();
  const signal = interruption();
  const watch: Session['watch'] = async (start) => {
    const bars = progressDisplay();
    try {
      return await finish(start({ signal }), (progress) => {
        if (!progress.notice) return bars.show(progress);
        bars.stop();
        notify(progress.notice);
      });
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      bars.stop();
    }
  };
  try {
    return await use({ api: labelpick.api, watch });
  } finally {
    labelpick.close();
  }
}
