import Big from 'big.js';
import { range, sum } from 'd3-array';
import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import { writeAmount } from '../../formats/amounts';
import { Tally } from '../../selection/cost/costs';
import { effortCosts } from '../../selection/cost/effort';
import type { Batch } from '../../store/batches';
import { positionsOf } from '../../store/picks';
import type { Database } from '../../store/database';
import type { BatchItem } from '../batch-items';
import { moneyFor } from '../pricing';

/** Stretches of the work order, as equal as can be, the longest first. */
export function splitIntoJobs<T>(items: T[], jobs: number): T[][] {
  if (jobs > items.length)
    throw new UserError(`${count(items.length, 'image')} cannot make ${jobs} jobs. Ask for fewer.`);
  const startOf = (job: number): number =>
    job * Math.floor(items.length / jobs) + Math.min(job, items.length % jobs);
  return range(jobs).map((job) => items.slice(startOf(job), startOf(job + 1)));
}

/** What the jobs cost together. By the hour, each has its own tree and is paid in whole cents, so splitting can cost more. */
export function costOfJobs(db: Database, batch: Batch, jobs: BatchItem[][]): string | null {
  const { pricing, money } = batch;
  if (!pricing) return null;
  const total = writeAmount(
    jobs.reduce((all, job) => all.plus(moneyFor(pricing, unitsOf(db, batch, job))), new Big(0)),
  );
  if (money !== null && new Big(total).gt(money))
    throw new UserError(
      `As ${count(jobs.length, 'job')} the batch costs ${total}, over its budget of ${money}. Make fewer jobs, or select again with less.`,
    );
  return total;
}

function unitsOf(db: Database, batch: Batch, items: BatchItem[]): number {
  if (batch.pricing?.kind === 'hourly') {
    const empty = new Tally(effortCosts(batch.pricing, positionsOf(db, batch)));
    return items.reduce((tally, { rank }) => tally.with(rank - 1), empty).total;
  }
  return sum(items, ({ ownUnits }) => ownUnits);
}
