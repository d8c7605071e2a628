// Where a budget ends in a ranking's running costs. The page moves its slider by the same rules that the engine saves it by.
import { unitsFor, type Pricing } from '../prices/pricing';
import { count, number } from '../values/words';
import type { Limit, Settings } from './selection';

/** A number of items, or of the whole units that costs are counted in. */
export type Budget = { items: number } | { units: number };

/** Undefined for money with no prices. */
export function budgetFor({ budget, money }: Limit, pricing: Pricing | null): Budget | undefined {
  if (budget !== undefined) return { items: budget };
  return money !== undefined && pricing ? { units: unitsFor(pricing, money) } : undefined;
}

/** The batch is the longest prefix whose true cost fits. */
export function sizeFor(running: number[], budget: Budget): number {
  return 'items' in budget
    ? Math.min(budget.items, running.length)
    : running.findLastIndex((units) => units <= budget.units) + 1;
}

/** Whether a longer ranking would give the same batch. */
export function fills(running: number[], budget: Budget): boolean {
  return 'items' in budget ? budget.items <= running.length : (running.at(-1) ?? 0) > budget.units;
}

interface OfPool {
  poolSize: number;
  settings: Pick<Settings, 'checks'>;
}

/** Whether a budget can be moved there without ranking further. Money may be left over once the whole pool is bought. */
export function reaches(running: number[], budget: Budget, { poolSize, settings }: OfPool): boolean {
  return fills(running, budget) || ('units' in budget && running.length === poolSize + settings.checks);
}

/** How many of a batch are selected. Its test sample and its checks teach the model nothing. */
export function selectedAmong(
  size: number,
  { testSample, checks }: Pick<Settings, 'testSample' | 'checks'>,
): number {
  return Math.max(0, size - testSample - checks);
}

/** "18 of 120 images and 2 check images". Those are in the budget, but not of the pool. */
export function describeShare(size: number, { poolSize, settings }: OfPool): string {
  const checks = Math.min(size, settings.checks);
  return `${number(size - checks)} of ${count(poolSize, 'image')}${checks > 0 ? ` and ${count(checks, 'check image')}` : ''}`;
}
