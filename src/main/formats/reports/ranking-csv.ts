import Big from 'big.js';
import { pathCell, toCsv } from '../tables/csv';

interface Row {
  rank: number;
  name: string;
  gain: number | null;
  forecast?: { utility: number };
  totalCost: string | null;
  workOrder: number;
  role: string;
}

const DIGITS = 6;

export function rankingCsv(picks: Row[]): string {
  const rounded = (value?: number | null): number | null =>
    value == null ? null : Number(value.toPrecision(DIGITS));
  // A number, since under the effort model it can be negative, and text that starts with a minus is escaped.
  const added = (total: string, place: number): number =>
    new Big(total).minus(picks[place - 1]?.totalCost ?? 0).toNumber();
  return toCsv(
    ['rank', 'path', 'gain', 'predicted_utility', 'cost', 'total_cost', 'work_order', 'role'],
    picks.map(({ rank, name, gain, forecast, totalCost, workOrder, role }, place) => [
      rank,
      pathCell(name),
      rounded(gain),
      rounded(forecast?.utility),
      totalCost && added(totalCost, place),
      totalCost,
      workOrder,
      role,
    ]),
  );
}
