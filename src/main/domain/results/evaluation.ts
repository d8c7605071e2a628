// How good the model is that the labels give.
import { sort, groups, sum } from 'd3-array';
import { z } from 'zod';
import type { Attribute } from '../attributes/attribute';
import { facetOf } from '../attributes/facet';
import { Id } from '../values/fields';
import { Estimate, Measure } from './forecast';

export const TOO_FEW_TO_TRAIN =
  'A model needs two classes with at least two labeled images each, besides the test sample. Add labels.';

/** On the images as they come, and with every class counting equally. Each has its 95% interval. */
const Accuracies = Estimate.extend({
  balanced: z.number(),
  balancedLow: z.number(),
  balancedHigh: z.number(),
});

/** The model as it was after a batch, or before the first. */
export const Milestone = Accuracies.extend({
  batch: z.int().nullable(),
  /** It was trained on these. */
  labels: z.int(),
  /** Down to here. `spent` is null once a batch has no prices. */
  bought: z.int(),
  spent: z.string().nullable(),
  /** What was expected of the whole batch when it was exported, if that was by today's measure. */
  forecast: Estimate.nullable(),
  /** How much of it is not back. */
  owed: z.int(),
});

const ClassScore = z.object({
  name: z.string(),
  /** With none, its recall is that of its left-out labels. */
  images: z.int(),
  /** Null if it is predicted for no image. */
  precision: z.number().nullable(),
  /** With its 95% interval. */
  recall: z.number(),
  low: z.number(),
  high: z.number(),
});

export const Evaluation = Accuracies.extend({
  /** The one that leads, and that the forecast follows. */
  measure: Measure,
  basis: z.enum(['test', 'cross-validation']),
  /** What the accuracy is of, in words. */
  meaning: z.string(),
  /** How many images it was trained on, and scored on. */
  labels: z.int(),
  scored: z.int(),
  /** How many held-out groups those are in, if any. The interval then allows for how much the groups differ. */
  groups: z.int().nullable(),
  /** The commonest class, and what always guessing it would score. */
  majority: z.object({ name: z.string(), accuracy: z.number(), balanced: z.number() }),
  weakest: ClassScore,
  classes: z.array(ClassScore),
  /** The cells that have images. */
  confusion: z.array(z.object({ label: z.string(), predicted: z.string(), ids: z.array(Id) })),
  /** The earliest first, all scored on the same images. */
  milestones: z.array(Milestone),
  warnings: z.array(z.string()),
});

/** `report` is the owner's page of the results. */
export const ReportedEvaluation = Evaluation.extend({ report: z.string() });

export type Accuracies = z.infer<typeof Accuracies>;
export type Milestone = z.infer<typeof Milestone>;
export type Evaluation = z.infer<typeof Evaluation>;
export type ReportedEvaluation = z.infer<typeof ReportedEvaluation>;

export function figureBy(measure: Measure, scores: Accuracies): Estimate {
  return measure === 'balanced'
    ? { accuracy: scores.balanced, low: scores.balancedLow, high: scores.balancedHigh }
    : { accuracy: scores.accuracy, low: scores.low, high: scores.high };
}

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

export const BREAKDOWN_OF_LABELS =
  'With no test sample, these are of the left-out labels as they are. They compare the values, and are no accuracies on the pool.';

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
