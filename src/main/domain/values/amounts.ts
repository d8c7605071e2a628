import Big from 'big.js';
import { AMOUNT_DECIMALS } from '../prices/pricing';
import { plainNumbers, type DecimalMark } from './numbers';

const LARGEST_AMOUNT = 999_999_999;

/** A sign or a code, before the number or after it. */
const AMOUNT =
  /^(?<before>[A-Z]{0,3}\p{Sc}|[A-Z]{3})?(?<number>[\d.,]*\d(?:E[-+]?\d\d?)?)(?<after>\p{Sc}|[A-Z]{3})?$/u;

const FAULTS = {
  'no number': 'which is not an amount of money. Write it like 0.07.',
  'other mark': 'but an earlier one has the other decimal mark. Use one throughout.',
  'doubtful comma': 'whose comma could mark decimals or thousands. Use a decimal point and no separator.',
};

/** Amounts of money as people write them: `0.07`, `0,07 €`, `$1,200.50`. `nameOf` says where one stands, for a message, and `mark` is their table's. */
export function amountsIn(
  texts: string[],
  nameOf: (place: number) => string,
  Failure: new (message: string) => Error = Error,
  mark?: DecimalMark,
): Big[] {
  const refusal = (place: number, why: string): Error =>
    new Failure(`${nameOf(place)} is "${texts[place]}", ${why}`);
  const parts = texts.map((text) => AMOUNT.exec(text.replace(/[\s'’]/g, '').toUpperCase())?.groups);
  const numbers = plainNumbers(
    parts.map((part) => part?.number ?? ''),
    mark,
  );
  if ('fault' in numbers) throw refusal(numbers.place, FAULTS[numbers.fault]);

  const currencies = parts.map((part) => part?.before ?? part?.after);
  const first = currencies.find(Boolean);
  const foreign = currencies.findIndex((currency) => currency && currency !== first);
  if (foreign >= 0) throw refusal(foreign, `but an earlier one is in ${first}. Use one currency.`);

  return numbers.map((number, place) => {
    // A spreadsheet's formula may leave 0.07000000000000001.
    const amount = new Big(number).prec(15);
    if (amount.gt(LARGEST_AMOUNT)) throw refusal(place, 'which is a billion or more. Use a larger unit.');
    if (!amount.round(AMOUNT_DECIMALS).eq(amount))
      throw refusal(place, `which has more than ${AMOUNT_DECIMALS} decimals. Round it.`);
    return amount;
  });
}
