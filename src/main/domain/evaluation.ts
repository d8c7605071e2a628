// How good the model is that the labels give.
import { sort, groups, sum } from 'd3-array';
import { z } from 'zod';
import type { Attribute } from './attribute';
import { facetOf } from './facet';
import { Id } from './fields';
import { Estimate } from './forecast';

export const TOO_FEW_TO_TRAIN =
  'A model needs two classes with at least two labeled images each, besides the test sample. Add labels.';

/** The model as it was after a batch, or before the first. */
export const Milestone = Estimate.extend({
  batch: z.int().nullable(),
  /** It was trained on these. */
  labels: z.int(),
  /** Down to here. `spent` is null once a batch has no prices. */
  bought: z.int(),
  spent: z.string().nullable(),
  /** What was expected of the whole batch when it was exported, and how much of it is not back. */
  forecast: Estimate.nullable(),
  owed: z.int(),
});

/** `low` and `high` are a 95% interval. */
export const Evaluation = Estimate.extend({
  basis: z.enum(['test', 'cross-validation']),
  /** What the accuracy is of, in words. */
  meaning: z.string(),
  /** How many images it was trained on, and scored on. */
  labels: z.int(),
  scored: z.int(),
  /** How many held-out groups those are in, if any. The interval then allows for how much the groups differ. */
  groups: z.int().nullable(),
  /** With every class counting equally. */
  balancedAccuracy: z.number(),
  /** A share of no images is null. */
  classes: z.array(
    z.object({
      name: z.string(),
      images: z.int(),
      precision: z.number().nullable(),
      recall: z.number().nullable(),
    }),
  ),
  /** The cells that have images. */
  confusion: z.array(z.object({ label: z.string(), predicted: z.string(), ids: z.array(Id) })),
  /** The earliest first, all scored on the same images. */
  milestones: z.array(Milestone),
  warnings: z.array(z.string()),
});

/** `report` is the owner's page of the results. */
export const ReportedEvaluation = Evaluation.extend({ report: z.string() });

export type Milestone = z.infer<typeof Milestone>;
export type Evaluation = z.infer<typeof Evaluation>;
export type ReportedEvaluation = z.infer<typeof ReportedEvaluation>;

/** What can be said of tags or boxes, where there is no one accuracy. */
export const Summary = z.object({
  /** Of labelpick's own model for tags, and of the user's predictions for boxes. Null if there is nothing to score. */
  meanAveragePrecision: z.number().nullable(),
  basis: z.enum(['test', 'cross-validation']).nullable(),
  meaning: z.string(),
  labels: z.int(),
  classes: z.array(
    z.object({
      name: z.string(),
      images: z.int(),
      boxes: z.int().nullable(),
      averagePrecision: z.number().nullable(),
      /** For boxes: how well the labels stand in for what seems to be of this class in the pool, from 0 to 1. */
      coverage: z.number().nullable(),
    }),
  ),
});
export const ReportedSummary = Summary.extend({ report: z.string() });
export type Summary = z.infer<typeof Summary>;
export type ReportedSummary = z.infer<typeof ReportedSummary>;

/** Of a 95% interval. */
export const STANDARD_ERRORS = 1.96;

/** Wilson's interval, which stays honest near 100%. `size` is how many independent images the accuracy is of. */
export function withInterval(accuracy: number, size: number): Estimate {
  const pull = STANDARD_ERRORS ** 2 / size;
  const centre = (accuracy + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * accuracy * (1 - accuracy) + pull ** 2 / 4) / (1 + pull);
  return { accuracy, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

export interface PartScore extends Estimate {
  value: string;
  /** The mistakes first. */
  ids: number[];
}

const STRETCHES = 12;

/** The accuracy on each value of an attribute that a scored image has. */
export function breakDown({ confusion }: Pick<Evaluation, 'confusion'>, attribute: Attribute): PartScore[] {
  const { parts, partOf } = facetOf(attribute, STRETCHES);
  const scored = confusion.flatMap(({ label, predicted, ids }) =>
    ids.map((id) => ({ id, right: Number(label === predicted) })),
  );
  return sort(
    groups(scored, ({ id }) => partOf(id)),
    ([part]) => part,
  ).map(([part, own]) => ({
    value: parts[part].title,
    ids: sort(own, ({ right }) => right).map(({ id }) => id),
    ...withInterval(sum(own, ({ right }) => right) / own.length, own.length),
  }));
}
