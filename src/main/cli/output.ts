// Results go to standard output, and all else to standard error.
import { count, someOf } from '../common/messages/words';

/** A line that is left out is false, null, undefined or empty. */
export type Lines = string | false | null | undefined | Lines[];

const MOST_LISTED = 20;

/** File and class names are the user's text, and a terminal would obey control characters in them. */
function printable(lines: Lines): string[] {
  if (Array.isArray(lines)) return lines.flatMap(printable);
  return lines ? [lines.replace(/\p{Cc}/gu, '\uFFFD')] : [];
}

/** Indented, below the line that they belong to. */
export function listed(...lines: Lines[]): string[] {
  const all = printable(lines);
  const rest = all.length > MOST_LISTED ? [`and ${all.length - MOST_LISTED} more; --json lists all`] : [];
  return [...all.slice(0, MOST_LISTED), ...rest].map((line) => `            ${line}`);
}

/** With --json, the result itself, and otherwise its description for people. */
export function print(result: object, json: boolean | undefined, ...description: Lines[]): void {
  console.log(json ? JSON.stringify(result, null, 2) : printable(description).join('\n'));
  // A script must not go on as if a step had been saved.
  if ('outdated' in result && result.outdated) process.exitCode = 1;
}

export function notify(lines: Lines): void {
  for (const line of printable(lines)) console.error(line);
}

export function warn(...warnings: Lines[]): void {
  notify(printable(warnings).map((warning) => `Warning: ${warning}`));
}

/** After an exclusion. `how` says what would exclude them too. */
export function offerBursts(names: string[], how: string): void {
  if (names.length > 0)
    notify(
      `${count(names.length, 'more image')} of the same bursts can still be sent: ${someOf(names)}. ${how}`,
    );
}
