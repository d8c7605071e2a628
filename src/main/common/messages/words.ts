import type { Skipped } from '../../domain/items/item';
import type { CostRange } from '../../domain/prices/box-count';
import type { ClassColumn, ClassScore } from '../../domain/results/evaluation';
import type { Estimate } from '../../domain/results/forecast';
import { count } from '../../domain/values/words';

export { count };

/** The first few of a list, for a message that has to stay one line. */
export function someOf(names: string[], most = 3): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${(names.length - most).toLocaleString('en')} more` : shown;
}

export function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function roughDuration(seconds: number): string {
  return seconds < 90 * 60
    ? count(Math.ceil(seconds / 60), 'minute')
    : count(Math.round(seconds / 3600), 'hour');
}

/** `blockSize` is `--block-size`. */
export function flagOf(setting: string): string {
  return `--${setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Sorts names as people would: `2` before `10`. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;

/** "5%", "87.3%". */
export function percent(share: number): string {
  return share.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 });
}

/** "87.3% (82% to 91.1%)". */
export function percentWithRange({ accuracy, low, high }: Estimate): string {
  return `${percent(accuracy)} (${percent(low)} to ${percent(high)})`;
}

/** "31.00 to 44.50, for about 410 boxes". */
export function describeCostRange({ low, high, boxes }: CostRange): string {
  return `${low} to ${high}, for about ${count(boxes.expected, 'box', 'boxes')}`;
}

/** A recall or a score comes with its interval. */
export function describeFigure(score: ClassScore, { figure, isShare }: ClassColumn): string | undefined {
  const { [figure]: value, low, high } = score;
  if (value === null) return undefined;
  if ((figure === 'recall' || figure === 'score') && low !== null && high !== null)
    return percentWithRange({ accuracy: value, low, high });
  return isShare ? percent(value) : value.toLocaleString('en');
}

/** To follow a sentence about entries that could not be used. Empty if there are none. */
export function firstOf([first]: Skipped[]): string {
  return first ? ` The first is "${first.path}": ${first.reason}` : '';
}
