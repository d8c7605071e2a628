// How good the model is that the labels give.
import { sort, groups, sum } from 'd3-array';
import { z } from 'zod';
import type { Attribute } from '../attributes/attribute';
import { facetOf } from '../attributes/facet';
import { Label } from '../labels/label';
import { NOTHING_HERE } from '../labels/task';
import { Id } from '../values/fields';
import { Estimate, Measure } from './forecast';

export const TOO_FEW_TO_TRAIN =
  'A model needs two classes with at least two labeled images each, besides the test sample. Add labels.';

export const FEWEST_WITH_OBJECTS = 5;
export const TOO_FEW_OBJECTS = `A model needs ${FEWEST_WITH_OBJECTS} labeled images that have objects, besides the test sample. Add labels.`;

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

/** A figure is null where the project cannot tell it. */
const ClassScore = z.object({
  name: z.string(),
  /** With none, its recall is that of its left-out labels. */
  images: z.int(),
  boxes: z.int().nullable(),
  /** How well the labeled objects stand in for what seems to be of this class in the pool, from 0 to 1. */
  coverage: z.number().nullable(),
  precision: z.number().nullable(),
  recall: z.number().nullable(),
  /** By the metric of a model that finds objects. */
  score: z.number().nullable(),
  /** The 95% interval of the one of those two that it has. */
  low: z.number().nullable(),
  high: z.number().nullable(),
  averagePrecision: z.number().nullable(),
});

const ScoredClass = ClassScore.pick({ name: true, images: true, precision: true }).extend({
  recall: z.number(),
  low: z.number(),
  high: z.number(),
});

/** What can be said of any labels. */
const Summary = z.object({
  /** What the task's model is scored by. */
  metric: z.string(),
  /** Null if there is nothing to score. */
  basis: z.enum(['test', 'cross-validation']).nullable(),
  /** What the figures are of, in words. */
  meaning: z.string(),
  /** How many images a model was trained on, or else how many are labeled. */
  labels: z.int(),
  meanAveragePrecision: z.number().nullable(),
  classes: z.array(ClassScore),
  warnings: z.array(z.string()),
});

/** What can be said of any model. */
const Scored = Summary.extend(Accuracies.shape).extend({
  basis: Summary.shape.basis.unwrap(),
  /** The one that leads, and that the forecast follows. */
  measure: Measure,
  /** The figure by that. */
  score: z.number(),
  /** How many images it was scored on. */
  scored: z.int(),
  /** How many held-out groups those are in, if any. The interval then allows for how much the groups differ. */
  groups: z.int().nullable(),
  /** How right it is on each image, from 0 to 1. */
  credits: z.array(z.object({ id: Id, right: z.number() })),
  /** The earliest first, all scored on the same images. */
  milestones: z.array(Milestone),
});

/** Of a model that gives the classes of whole images. */
const ModelScore = Scored.extend({
  /** What its accuracy is a share of. */
  unit: z.string(),
  /** The commonest label, and what always guessing it would score. */
  majority: z.object({ name: z.string(), accuracy: z.number(), balanced: z.number() }),
  weakest: ClassScore.extend(ScoredClass.shape),
  /** The cells that have images. A class that is missed or added is confused with nothing. */
  confusion: z.array(z.object({ label: z.string(), predicted: z.string(), ids: z.array(Id) })),
});

/** Of one that finds objects. Its accuracies are all its score. */
const ObjectScore = Scored.extend({
  /** The images on which it agrees least with people, with both labels. */
  worst: z.array(z.object({ id: Id, right: z.number(), truth: Label, given: Label })),
});

/** It has no accuracy if there is no model. */
export const Evaluation = z.union([
  ModelScore,
  ObjectScore,
  Summary.extend({ score: z.null(), accuracy: z.null(), low: z.null(), high: z.null() }),
]);

/** `report` is the owner's page of the results. */
export const ReportedEvaluation = Evaluation.and(z.object({ report: z.string() }));

export type Accuracies = z.infer<typeof Accuracies>;
export type Milestone = z.infer<typeof Milestone>;
export type ClassScore = z.infer<typeof ClassScore>;
export type ScoredClass = z.infer<typeof ScoredClass>;
export type Scored = z.infer<typeof Scored>;
export type ObjectScore = z.infer<typeof ObjectScore>;
export type ModelScore = z.infer<typeof ModelScore>;
export type Evaluation = z.infer<typeof Evaluation>;
export type ReportedEvaluation = z.infer<typeof ReportedEvaluation>;

export const NO_FIGURES = {
  boxes: null,
  coverage: null,
  precision: null,
  recall: null,
  score: null,
  low: null,
  high: null,
  averagePrecision: null,
};

const CLASS_COLUMNS = [
  { figure: 'images', title: 'Images', isShare: false },
  { figure: 'boxes', title: 'Objects', isShare: false },
  { figure: 'score', title: 'Score', isShare: true },
  { figure: 'coverage', title: 'Coverage of the pool', isShare: true },
  { figure: 'precision', title: 'Precision', isShare: true },
  { figure: 'recall', title: 'Recall', isShare: true },
  { figure: 'averagePrecision', title: 'Average precision', isShare: true },
] as const;
export type ClassColumn = (typeof CLASS_COLUMNS)[number];

/** Those that some class has a figure for. */
export function classColumnsOf(classes: ClassScore[]): ClassColumn[] {
  return CLASS_COLUMNS.filter(({ figure }) => classes.some((one) => one[figure] !== null));
}

/** The weakest first. One with no figure comes last. */
export function weakestFirst(classes: ClassScore[]): ClassScore[] {
  return sort(classes, ({ recall, score }) => recall ?? score);
}

export function describeMistake({ label, predicted }: Record<'label' | 'predicted', string>): string {
  if (label === NOTHING_HERE) return `${predicted} added`;
  return predicted === NOTHING_HERE ? `${label} missed` : `${label} taken for ${predicted}`;
}

/** The commonest first. */
export function mistakesOf({ confusion }: ModelScore): ModelScore['confusion'] {
  return sort(
    confusion.filter(({ label, predicted }) => label !== predicted),
    ({ ids }) => -ids.length,
  );
}

export function figureBy(measure: Measure, scores: Accuracies): Estimate {
  return measure === 'balanced'
    ? { accuracy: scores.balanced, low: scores.balancedLow, high: scores.balancedHigh }
    : { accuracy: scores.accuracy, low: scores.low, high: scores.high };
}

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
export function breakDown({ credits }: Scored, attribute: Attribute): PartScore[] {
  const { parts, partOf } = facetOf(attribute, STRETCHES);
  return sort(
    groups(credits, ({ id }) => partOf(id)),
    ([part]) => part,
  ).map(([part, own]) => ({
    value: parts[part].title,
    ids: sort(own, ({ right }) => right).map(({ id }) => id),
    ...withInterval(sum(own, ({ right }) => right) / own.length, own.length),
  }));
}
