// What a draft spends, and why a budget may be refused.
import Big from 'big.js';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { budgetFor, sizeFor, type Budget } from '../../domain/batches/budget';
import type { Limit } from '../../domain/batches/selection';
import { moneyFor, writeAmount, type Pricing } from '../../domain/prices/pricing';

import type { Spending } from '../../store/batches';

export function limitOf({ budget, money }: Spending): Limit {
  return { budget: budget ?? undefined, money: money ?? undefined };
}

export function budgetOf(limit: Limit, pricing: Pricing | null): Budget {
  const budget = budgetFor(limit, pricing);
  if (!budget)
    throw new UserError('A budget in money needs prices. Give a price, a price table or an hourly rate.');
  return budget;
}

/** The batch must have room for the `fixed`, which come first. */
export function spendingOf(
  running: number[],
  fixed: number,
  limit: Limit,
  pricing: Pricing | null,
): Spending {
  const bought = sizeFor(running, budgetOf(limit, pricing));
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
