import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { groups, sort } from 'd3-array';
import pMap from 'p-map';
import { runsOf, type Comparison, type Run } from './plan';
import { recall, type Key } from './results';
import type { Score } from './targets';

/** A score for each budget that the target was trained at. */
export type Curve = (Score & { budget: number })[];

export const curveKey = ({ setting, method, target }: Run): Key => [
  method.strategy,
  'curve',
  setting,
  method,
  target,
];
export const batchesKey = ({ setting, method }: Omit<Run, 'target'>): Key => [
  method.strategy,
  'batches',
  setting,
  method,
];

/** Does those that have no result yet. A process takes one seed of one data set, and one core. */
export async function perform(comparisons: Comparison[]): Promise<void> {
  const left = comparisons.flatMap(runsOf).filter((run) => !recall(curveKey(run)));
  // By seed, so that two processes seldom make the same features at once.
  const shares = groups(
    sort(left, ({ setting }) => setting.seed),
    ({ setting }) => `${setting.dataset}, seed ${setting.seed}`,
  );
  let done = 0;
  await pMap(
    shares,
    async ([name, own]) => {
      const env = { ...process.env, TF_NUM_INTRAOP_THREADS: '1', TF_NUM_INTEROP_THREADS: '1' };
      const worker = fork(join(import.meta.dirname, 'worker.ts'), { env });
      worker.send(own);
      const [status] = await once(worker, 'exit');
      if (status !== 0) throw new Error(`The runs of ${name} failed.`);
      console.error(`${++done} of ${shares.length}: ${name}`);
    },
    { concurrency: availableParallelism() },
  );
}
