import Big from 'big.js';
import { AMOUNT_DECIMALS } from '../prices/pricing';

const LARGEST_AMOUNT = 999_999_999;

/** A sign or a code, before the number or after it. */
const AMOUNT =
  /^(?<before>[A-Z]{0,3}\p{Sc}|[A-Z]{3})?(?<number>[\d.,]*\d(?:E[-+]?\d\d?)?)(?<after>\p{Sc}|[A-Z]{3})?$/u;
const SPELLINGS = [
  {
    shape: /^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(E[-+]?\d+)?$/,
    plain: (text: string) => text.replaceAll(',', ''),
  },
  {
    shape: /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(E[-+]?\d+)?$/,
    plain: (text: string) => text.replaceAll('.', '').replace(',', '.'),
  },
];

/**
 * Reads amounts of money as people write them: `0.07`, `0,07 €`, `$1,200.50`. They are read together, since
 * one may show what the comma in another means. `nameOf` says where one stands, for a message.
 */
export function amountsIn(
  texts: string[],
  nameOf: (place: number) => string,
  Failure: new (message: string) => Error = Error,
): Big[] {
  const refuse = (place: number, why: string): never => {
    throw new Failure(`${nameOf(place)} is "${texts[place]}", ${why}`);
  };
  const parts = texts.map((text, place) => {
    const {
      number = '',
      before,
      after,
    } = AMOUNT.exec(text.replace(/[\s'’]/g, '').toUpperCase())?.groups ?? {};
    if (!number || !SPELLINGS.some(({ shape }) => shape.test(number)))
      refuse(place, 'which is not an amount of money. Write it like 0.07.');
    return { number, currency: before ?? after };
  });

  const currency = parts.find((part) => part.currency)?.currency;
  const foreign = parts.findIndex((part) => (part.currency ?? currency) !== currency);
  if (foreign >= 0) refuse(foreign, `but an earlier one is in ${currency}. Use one currency.`);

  const misfits = SPELLINGS.map(({ shape }) => parts.findIndex(({ number }) => !shape.test(number)));
  const fitting = SPELLINGS.filter((_, spelling) => misfits[spelling] < 0);
  if (fitting.length === 0)
    refuse(Math.max(...misfits), 'but an earlier one has the other decimal mark. Use one throughout.');
  const doubtful = fitting.length > 1 ? parts.findIndex(({ number }) => number.includes(',')) : -1;
  if (doubtful >= 0)
    refuse(doubtful, 'whose comma could mark decimals or thousands. Use a decimal point and no separator.');

  return parts.map(({ number }, place) => {
    // A spreadsheet's formula may leave 0.07000000000000001.
    const amount = new Big(fitting[0].plain(number)).prec(15);
    if (amount.gt(LARGEST_AMOUNT)) refuse(place, 'which is a billion or more. Use a larger unit.');
    if (!amount.round(AMOUNT_DECIMALS).eq(amount))
      refuse(place, `which has more than ${AMOUNT_DECIMALS} decimals. Round it.`);
    return amount;
  });
}

/** What a double holds exactly. */
const MOST_DIGITS = 15;
const THOUSANDS_GAP = /(?<=\d)[ '’](?=\d{3}(\D|$))/g;

/** A column of plain numbers, with either decimal mark. Undefined if one is none, is a code such as 007, or is in doubt. */
export function readNumbers(texts: string[]): number[] | undefined {
  const signed = texts.map((text) => text.normalize('NFKC').replace(THOUSANDS_GAP, '').toUpperCase());
  const unsigned = signed.map((text) => text.replace(/^[-+−]/, ''));
  const isCode = (text: string): boolean =>
    /^0\d/.test(text) || (/^\d+$/.test(text) && text.length > MOST_DIGITS);
  if (unsigned.some((text) => !/^[.,]?\d/.test(text) || isCode(text))) return undefined;
  const fitting = SPELLINGS.filter(({ shape }) => unsigned.every((text) => shape.test(text)));
  if (fitting.length === 0 || (fitting.length > 1 && unsigned.some((text) => text.includes(','))))
    return undefined;
  return unsigned.map(
    (text, place) => (/^[-−]/.test(signed[place]) ? -1 : 1) * Number(fitting[0].plain(text)),
  );
}
