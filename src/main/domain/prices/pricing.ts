// What labels cost, in money and in the whole units that strategies count in.
import Big from 'big.js';
import { z } from 'zod';
import { amount, path, positiveAmount, seconds } from '../values/fields';

/** The effort model's assumptions, until there are timings or the user gives their vendor's. */
export const DEFAULT_EFFORT = { baseSeconds: 3, extraSeconds: 3 };

export const AMOUNT_DECIMALS = 6;

/** Amounts of money are decimals in text, so that they are exact. */
export const Pricing = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('flat'), price: positiveAmount('price') }),
  z.object({ kind: z.literal('table'), file: path('price table'), otherwise: amount('price').optional() }),
  z.object({
    kind: z.literal('hourly'),
    rate: positiveAmount('hourly rate'),
    baseSeconds: seconds('base time', 0.001),
    extraSeconds: seconds('extra time', 0),
  }),
  z.object({
    kind: z.literal('boxes'),
    price: amount('price'),
    perBox: positiveAmount('price of a box'),
    /** The batch has enough images to use all the money, and its page stops when that is spent. */
    untilSpent: z.boolean().optional(),
  }),
]);

export type Pricing = z.infer<typeof Pricing>;

export function isUntilSpent(pricing: Pricing | null): boolean {
  return pricing?.kind === 'boxes' && pricing.untilSpent === true;
}

const MILLIONTHS = 10 ** AMOUNT_DECIMALS;
const MS_PER_HOUR = 3_600_000;

/** Time is paid in whole cents, rounded up. */
export function moneyFor(pricing: Pricing, units: number): string {
  switch (pricing.kind) {
    case 'flat':
      return writeAmount(new Big(pricing.price).times(units));
    case 'table':
    case 'boxes':
      return writeAmount(new Big(units).div(MILLIONTHS));
    case 'hourly':
      return writeAmount(new Big(pricing.rate).times(units).div(MS_PER_HOUR).round(2, Big.roundUp));
  }
}

/** The most units whose `moneyFor` is within `money`. */
export function unitsFor(pricing: Pricing, money: string): number {
  const whole = (units: Big): number =>
    Math.min(Number.MAX_SAFE_INTEGER, units.round(0, Big.roundDown).toNumber());
  switch (pricing.kind) {
    case 'flat':
      return whole(new Big(money).div(pricing.price));
    case 'table':
    case 'boxes':
      return tableUnits(money);
    case 'hourly':
      return whole(new Big(money).round(2, Big.roundDown).times(MS_PER_HOUR).div(pricing.rate));
  }
}

export function tableUnits(price: Big | string): number {
  return new Big(price).times(MILLIONTHS).toNumber();
}

export function boxUnits(
  { price, perBox }: { price: string; perBox: string },
  images: number,
  boxes: number,
): number {
  return Math.round(tableUnits(price) * images + tableUnits(perBox) * boxes);
}

/** With two decimals, or as many more as it takes to be exact. */
export function writeAmount(amount: Big): string {
  return amount.round(2).eq(amount) ? amount.toFixed(2) : amount.toFixed();
}

/** What putting similar images together saves of their time, against an order in which each is unfamiliar. */
export function effortSaved(pricing: Extract<Pricing, { kind: 'hourly' }>, images: number, seconds: number) {
  const saved = Math.max(0, images * pricing.baseSeconds + (images - 1) * pricing.extraSeconds - seconds);
  return { seconds: saved, money: moneyFor(pricing, Math.round(1000 * saved)) };
}
