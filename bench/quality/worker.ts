// The entry of a process that does the runs that it is sent, all on one data set.
import { once } from 'node:events';
import { groups } from 'd3-array';
import { startBackend } from '../../src/main/compute/backend/start';
import type { Run } from './plan';
import { remember } from './results';
import { batchesKey, curveKey, type Curve } from './runs';
import { scoreBatch } from './targets';
import { Trial } from './trial';

const [runs] = (await once(process, 'message')) as [Run[]];
process.on('disconnect', () => process.exit());
await startBackend();
const trialOf = await Trial.source(runs[0].setting.dataset);

for (const [, own] of groups(runs, ({ setting }) => JSON.stringify(setting))) {
  const trial = trialOf(own[0].setting);
  for (const run of own) await remember(curveKey(run), () => curveOf(trial, run));
}
process.disconnect();

async function curveOf(trial: Trial, run: Run): Promise<Curve> {
  const batches = await remember(batchesKey(run), () => trial.batches(run.method));
  const curve: Curve = [];
  // The slow targets are trained at the middle budget alone.
  for (const batch of run.target === 'logistic' ? batches : batches.slice(1, 2)) {
    curve.push({ budget: batch.length, ...(await scoreBatch(trial, batch, run.target)) });
  }
  return curve;
}
