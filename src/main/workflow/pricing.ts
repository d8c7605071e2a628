// Between money and the whole units that strategies count in.
import Big from 'big.js';
import { AMOUNT_DECIMALS, writeAmount } from '../formats/amounts';
import type { Pricing } from '../store/batches';

const MILLIONTHS = 10 ** AMOUNT_DECIMALS;
const MS_PER_HOUR = 3_600_000;

/** Time is paid in whole cents, rounded up. */
export function moneyFor(pricing: Pricing, units: number): string {
  switch (pricing.kind) {
    case 'flat':
      return writeAmount(new Big(pricing.price).times(units));
    case 'table':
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
      return tableUnits(money);
    case 'hourly':
      return whole(new Big(money).round(2, Big.roundDown).times(MS_PER_HOUR).div(pricing.rate));
  }
}

export function tableUnits(price: Big | string): number {
  return new Big(price).times(MILLIONTHS).toNumber();
}
