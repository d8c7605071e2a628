// Answers that the labeling tools give as JSON, even within a cell.
import { z } from 'zod';

/** A taxonomy's class is its leaf. A path that leads on to another is no second choice. */
const Taxonomy = z
  .array(z.array(z.string()))
  .transform((paths) =>
    paths
      .filter(
        (path) =>
          !paths.some(
            (other) => other.length > path.length && path.every((name, level) => name === other[level]),
          ),
      )
      .flatMap((path) => path.slice(-1)),
  );
const Chosen = z.union([
  z.object({ choices: z.array(z.string()) }).transform(({ choices }) => choices),
  z.object({ taxonomy: Taxonomy }).transform(({ taxonomy }) => taxonomy),
]);
const Choices = Chosen.or(
  z
    .array(Chosen)
    .min(1)
    .transform((each) => each.flat()),
);

/** An empty list, which is not the lack of an answer. */
export const NO_CHOICES = JSON.stringify({ choices: [] });

export function choicesIn(value: unknown): string[] | undefined {
  return Choices.safeParse(value).data;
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
