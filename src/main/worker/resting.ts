// A worker's own children must not end while it computes. libtensorflow's matrix product moves the stack into a
// buffer on the heap (oneDNN's `sgemm_nocopy_driver`), and a signal such as SIGCHLD then writes outside that buffer.
import { takingTurns } from '../common/control/turns';
import type { Worker } from './worker';

const IDLE_MS = 5000;

const resting = new Map<Worker, { owner: object; timer: NodeJS.Timeout }>();

/** Routines and the endings of idle children take turns. */
export const inTurn = takingTurns();

/** Keeps a child for its owner's next request. If none comes, it is ended between two routines. */
export function rest(worker: Worker, owner: object): void {
  worker.rest();
  const dismissIfStillIdle = async (): Promise<void> => {
    if (resting.get(worker)?.timer === timer) await take(worker).kill();
  };
  const timer = setTimeout(() => void inTurn(dismissIfStillIdle), IDLE_MS).unref();
  resting.set(worker, { owner, timer });
}

export function wake(owner: object): Worker | undefined {
  const worker = restingOf(owner).at(0);
  return worker && take(worker);
}

/** Those of one owner, or all. */
export async function dismissResting(owner?: object): Promise<void> {
  await Promise.all(restingOf(owner).map((worker) => take(worker).kill()));
}

function restingOf(owner?: object): Worker[] {
  return [...resting].filter(([, rested]) => !owner || rested.owner === owner).map(([worker]) => worker);
}

function take(worker: Worker): Worker {
  clearTimeout(resting.get(worker)?.timer);
  resting.delete(worker);
  return worker;
}
