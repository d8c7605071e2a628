import type { Database } from '../../store/database';
import Big from 'big.js';
import { range } from 'd3-array';
import type { Item } from '../../domain/items/item';
import { writeAmount } from '../../domain/prices/pricing';
import type { Milestone } from '../../domain/results/evaluation';
import type { Measure, SavedForecast } from '../../domain/results/forecast';
import { allBatches } from '../../store/batches';
import { sentPicks } from '../../store/picks';
import { accountsOf } from '../receive/ledger';

export interface Purchase extends Pick<Milestone, 'batch' | 'bought' | 'spent' | 'forecast' | 'owed'> {
  /** The labels that there were by then. */
  rows: number[];
}

/** The start, and each batch that has had answers. Labels that no batch bought count from the start. */
export function purchaseHistory(db: Database, labeled: Item[], measure: Measure): Purchase[] {
  const boughtIn = new Map(
    sentPicks(db).flatMap(({ itemId, batch, role }) => (role === 'check' ? [] : [[itemId, batch]])),
  );
  const batchOf = labeled.map(({ id }) => boughtIn.get(id) ?? 0);
  const rowsBy = (batch: number): number[] => range(labeled.length).filter((row) => batchOf[row] <= batch);
  const isComparable = (forecast: SavedForecast | null): boolean => forecast?.measure === measure;
  const forecasts = new Map(
    allBatches(db).map(({ id, forecast }) => [id, isComparable(forecast) ? forecast : null]),
  );
  const history: Purchase[] = [
    { batch: null, bought: 0, spent: '0.00', forecast: null, owed: 0, rows: rowsBy(0) },
  ];
  for (const { batch, returned, owed, spent } of accountsOf(db).toReversed()) {
    if (returned === 0 && !batchOf.includes(batch)) continue;
    const before = history[history.length - 1];
    history.push({
      batch,
      bought: before.bought + returned,
      spent: spent && before.spent && writeAmount(new Big(before.spent).plus(spent)),
      forecast: forecasts.get(batch) ?? null,
      owed,
      rows: rowsBy(batch),
    });
  }
  return history;
}
