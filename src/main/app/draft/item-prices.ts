import { matcherAnywhere } from '../../common/files/foreign-paths';
import { fileMatcher, describeNamesakes } from '../../common/files/match-names';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { tableUnits, type Pricing } from '../../domain/prices/pricing';
import { readPriceTable } from '../../formats/tables/lists';
import type { Database } from '../../store/database';
import { presentInPool, unlabeledItems } from '../../store/items';

export interface ItemPrices {
  /** For every unlabeled item, by its id. */
  units: Map<number, number>;
  notes: string[];
}

/** Reads a price table, and gives each item of the pool its price. A price is never guessed. */
export async function itemPrices(
  db: Database,
  { file, otherwise }: Extract<Pricing, { kind: 'table' }>,
  needsPrice: (id: number) => boolean,
): Promise<ItemPrices> {
  const [pool, prices] = [presentInPool(db), await readPriceTable(file)];
  const match = fileMatcher(pool, (files) => matcherAnywhere(files, () => prices.map(({ name }) => name)));
  const listed = new Map<number, number>();
  const unmatched: string[] = [];
  for (const { name, price } of prices) {
    const found = match(name);
    if (found.length > 1) {
      throw new UserError(
        `"${name}" in ${file} could be any of ${describeNamesakes(found.map(([item]) => item))}. Give its path within the pool.`,
      );
    }
    if (found.length === 0) unmatched.push(name);
    for (const { id, path } of found.flat()) {
      if ((listed.get(id) ?? tableUnits(price)) !== tableUnits(price))
        throw new UserError(`${file} gives ${path} two different prices. Keep one.`);
      listed.set(id, tableUnits(price));
    }
  }
  if (listed.size === 0)
    throw new UserError(`No price in ${file} matches an image. Paths are relative to the pool.`);

  const items = unlabeledItems(db);
  const unpriced = items.filter(({ id }) => !listed.has(id) && needsPrice(id)).map(({ path }) => path);
  if (unpriced.length > 0 && otherwise === undefined) {
    throw new UserError({
      text: `${file} has no price for ${count(unpriced.length, 'image')}: ${someOf(unpriced)}. Add them, or give a price for the rest.`,
      remedy: 'setPrice',
    });
  }
  const rest = tableUnits(otherwise ?? '0');
  return {
    units: new Map(items.map(({ id }) => [id, listed.get(id) ?? rest])),
    notes:
      unmatched.length > 0
        ? [`No image matches ${count(unmatched.length, 'row')} of the price table: ${someOf(unmatched)}.`]
        : [],
  };
}
