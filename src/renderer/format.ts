import { count, list, number, type CostRange } from '../main/api/contract';

export { count, list, number };

export function images(amount: number): string {
  return count(amount, 'image');
}

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function lastPart(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** Amounts have no currency: they are in whatever the prices are in. */
export function money(amount: string | number): string {
  return Number(amount).toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 6 });
}

/** "500 images", or "500 images for 35.00". */
export function purchase(amount: number, cost: string | null, costRange?: CostRange | null): string {
  return cost ? `${images(amount)} for ${costOf(cost, costRange)}` : images(amount);
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/** Those that there are, as one paragraph. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** What a batch has besides its selected images. It is empty if there is nothing. */
export function describeExtras({ testSample, checks }: { testSample: number; checks: number }): string {
  return list([
    ...(testSample > 0 ? [`a test sample of ${number(testSample)}`] : []),
    ...(checks > 0 ? [`${number(checks)} to check the vendor with`] : []),
  ]);
}

/** "82% to 91%". */
export function percentRange({ low, high }: { low: number; high: number }): string {
  return `${percent(low)} to ${percent(high)}`;
}

export function countObjects(amount: number): string {
  return count(amount, 'object');
}

/** "31.00 to 44.50" with a price for each box, and otherwise the one cost. */
export function costOf(cost: string, costRange?: CostRange | null): string {
  return costRange ? `${money(costRange.low)} to ${money(costRange.high)}` : money(cost);
}

/** "1:05.2", of milliseconds. */
export function clipTime(time: number): string {
  const tenths = Math.floor(time / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}
