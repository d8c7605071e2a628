import type Big from 'big.js';
import { readAmounts } from '../../common/amounts';
import { PATH_HEADERS } from '../tables/path-headers';
import { readTable } from '../tables/table';

export interface NamedPrice {
  name: string;
  price: Big;
}

const PRICE_HEADERS = [
  'price',
  'cost',
  'unit price',
  'unit cost',
  'price per image',
  'cost per image',
  'fee',
  'amount',
].flatMap((heading) => ['', 'usd', 'eur', 'gbp'].map((currency) => `${heading} ${currency}`));

/** A row with no price is left out. */
export async function readPriceTable(file: string): Promise<NamedPrice[]> {
  const rows = (await readTable(file, { path: PATH_HEADERS, price: PRICE_HEADERS })).filter(
    ({ cells }) => cells.price !== '',
  );
  const prices = readAmounts(
    rows.map(({ cells }) => cells.price),
    (place) => `The price in row ${rows[place].row} of ${file}`,
  );
  return rows.map(({ cells }, place) => ({ name: cells.path, price: prices[place] }));
}
