// Where a budget ends, in a lineup's running costs.
import Big from 'big.js';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { Limit } from '../../domain/batches/selection';
import { moneyFor, unitsFor, writeAmount, type Pricing } from '../../domain/prices/pricing';
import type { Budget } from '../../selection/cost/costs';
import type { Spending } from '../../store/batches';

export function limitOf({ budget, money }: Spending): Limit {
  return { budget: budget ?? undefined, money: money ?? undefined };
}

export function budgetOf({ budget, money }: Limit, pricing: Pricing | null): Budget {
  if (budget !== undefined) return { items: budget };
  if (money === undefined || !pricing)
    throw new UserError('A budget in money needs prices. Give a price, a price table or an hourly rate.');
  return { units: unitsFor(pricing, money) };
}

/** Whether a longer lineup would give the same batch. */
export function fills(running: number[], budget: Budget): boolean {
  return 'items' in budget ? budget.items <= running.length : (running.at(-1) ?? 0) > budget.units;
}

/** The batch is the longest prefix whose true cost fits. It must have room for the `fixed`, which come first. */
export function spendingOf(
  running: number[],
  fixed: number,
  limit: Limit,
  pricing: Pricing | null,
): Spending {
  const budget = budgetOf(limit, pricing);
  const bought =
    'items' in budget
      ? Math.min(budget.items, running.length)
      : running.findLastIndex((units) => units <= budget.units) + 1;
  if (bought < fixed) {
    throw new UserError(
      `The budget has room for ${count(bought, 'image')}, too few for the ${fixed.toLocaleString('en')} to keep or set aside. Raise it, or keep or set aside fewer.`,
    );
  }
  const money = limit.money === undefined ? null : writeAmount(new Big(limit.money));
  return { pricing, money, budget: limit.budget ?? null, size: bought };
}

/** A new selection must buy what was asked for. Only later decisions may leave it short. */
export function requireFilled({ pricing, money, budget, size }: Spending, firstUnits: number): void {
  if (size === 0 && pricing) {
    throw new UserError(
      `A budget of ${money} buys nothing, since the first image costs ${moneyFor(pricing, firstUnits)}. Raise it.`,
    );
  }
  if (budget !== null && size < budget) {
    throw new UserError(
      `Only ${count(size, 'image')} can be picked, within the caps and conditions, and without held-out groups or copies of kept images. Lower the budget, or raise a cap.`,
    );
  }
}
