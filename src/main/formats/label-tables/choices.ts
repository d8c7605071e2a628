// Answers that the labeling tools give as JSON, even within a cell.
import { z } from 'zod';
import { textsAmong } from '../answers/answers';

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
const Structured = z.union([
  Chosen,
  z
    .array(Chosen)
    .min(1)
    .transform((each) => each.flat()),
  // Mechanical Turk's `taskAnswers`.
  z
    .tuple([z.record(z.string(), z.object({ label: z.string() }))])
    .transform(([fields]) => Object.values(fields).map(({ label }) => label)),
]);

/** An empty list, which is not the lack of an answer. */
export const NO_CHOICES = JSON.stringify({ choices: [] });

export function choicesIn(value: unknown): string[] | undefined {
  return Structured.safeParse(value).data;
}

/** A cell that only looks like JSON is a class of that name. */
export function classesIn(cell: string): string[] {
  try {
    return /^[[{]/.test(cell) ? Structured.parse(JSON.parse(cell)) : textsAmong(cell);
  } catch {
    return [cell];
  }
}
