/* Times are those of a camera's clock, in no zone. They are held in milliseconds, as if they were UTC. */
import { withMonthNumbered } from './named-months';

/** How much of an ISO time each unit takes. */
const LENGTHS = { year: 4, month: 7, day: 10, hour: 13, minute: 16, second: 19 };
export type TimeUnit = keyof typeof LENGTHS;
export const TIME_UNITS = Object.keys(LENGTHS) as TimeUnit[];

/** The end is not in it. */
export type Span = [from: number, to: number];

const TIME =
  /^(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?)(?:[T ]+(\d\d?)(?:h|:(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)? ?([AP]M)? ?(?:Z|UTC|GMT)?(?:[-+]\d\d(?::?\d\d)?)?)?)?)?$/i;

export function writeTime(time: number, unit: TimeUnit): string {
  return new Date(time).toISOString().slice(0, LENGTHS[unit]).replace('T', ' ');
}

/** All that a time with the year first, or with a named month, stands for: `2026-03` is that whole month. A zone is passed over. */
export function readTime(text: string): Span | undefined {
  const match = TIME.exec(text.trim()) ?? TIME.exec(withMonthNumbered(text.trim()));
  if (!match) return undefined;
  const fields = match.slice(1, 7).filter(Boolean).map(Number);
  if (match[7]) fields[3] = (fields[3] % 12) + (match[7].toUpperCase() === 'PM' ? 12 : 0);
  const timeOf = ([year, month = 1, day = 1, hour = 0, minute = 0, second = 0]: number[]): number =>
    Date.UTC(year, month - 1, day, hour, minute, second);
  const from = timeOf(fields);
  // Date would take the 31st of February for a day in March.
  const again = writeTime(from, 'second').split(/\D/).map(Number);
  if (fields.some((field, place) => field !== again[place])) return undefined;
  return [from, timeOf(fields.with(-1, fields[fields.length - 1] + 1))];
}
