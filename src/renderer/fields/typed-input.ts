import { amountsIn } from '../../main/api/contract';
import { number } from '../format';

/* What is typed is taken as it is meant, or refused with the reason. It is never mended in silence. */

export interface NumberLimits {
  min: number;
  max?: number;
  /** By default, none. */
  decimals?: number;
}

/** These throw a message for the user. */
export function readNumber(text: string, { min, max = 999_999_999, decimals = 0 }: NumberLimits): number {
  const grouped = /^[1-9]\d{0,2}([,\s'’]\d{3})+$/.test(text);
  if (grouped && decimals > 0 && text.includes(','))
    throw new Error('Its comma could mark decimals or thousands. Use a decimal point.');
  const plain = grouped ? text.replace(/\D/g, '') : text.replace(',', '.').replace(/\s*%$/, '');
  const match = /^-?(?=\.?\d)\d*(?:\.(\d*))?$/.exec(plain);
  if (!match) throw new Error('Type a number.');
  if ((match.at(1)?.length ?? 0) > decimals)
    throw new Error(decimals === 0 ? 'Type a whole number.' : `Type at most ${decimals} decimals.`);
  const value = Number(plain);
  if (value < min) throw new Error(`The least is ${min}.`);
  if (value > max) throw new Error(`The most is ${number(max)}.`);
  return value;
}

export function readMoney(text: string, { mayBeZero = false }): string {
  const [amount] = amountsIn([text], () => 'This');
  if (amount.eq(0) && !mayBeZero) throw new Error('It must be more than zero.');
  return amount.toFixed();
}
