// Answers that the labeling tools give as JSON, even within a cell.
import { z } from 'zod';

const Names = z.array(z.string());
const Chosen = z.union([
  z.object({ choices: Names }).transform(({ choices }) => choices),
  z.object({ taxonomy: z.array(Names) }).transform(({ taxonomy }) => leavesOf(taxonomy)),
]);
const Choices = z.array(Chosen).min(1);

/** A taxonomy's class is its leaf. A path that leads on to another is no second choice. */
function leavesOf(paths: string[][]): string[] {
  const leadsOn = (path: string[]): boolean =>
    paths.some((other) => other.length > path.length && path.every((name, level) => name === other[level]));
  return paths.flatMap((path) => (leadsOn(path) ? [] : path.slice(-1)));
}

/** An empty list, which is not the lack of an answer. */
export const NO_CHOICES = JSON.stringify({ choices: [] });

export function choicesIn(value: unknown): string[] | undefined {
  return Choices.safeParse([value].flat()).data?.flat();
}

export function choicesInCell(cell: string): string[] | undefined {
  const value = jsonCell(cell);
  return value === undefined ? undefined : choicesIn(value);
}

/** Undefined if it is no JSON, or only looks like it. */
export function jsonCell(cell = ''): unknown {
  try {
    return /^[[{]/.test(cell) ? JSON.parse(cell) : undefined;
  } catch {
    return undefined;
  }
}
