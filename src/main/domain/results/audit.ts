// Model labels, and the random audit that certifies them.
import { z } from 'zod';
import { Approval, LabelOutcome } from '../labels/record';
import { Pricing } from '../prices/pricing';
import { InProject, wholeNumber } from '../values/fields';
import { Message } from '../values/message';

/** The chance that the promise for the whole breaks, over all of a project's audits. */
export const AUDIT_RISK = 0.05;
export const DEFAULT_MAX_ERROR = 0.05;
export const DEFAULT_MAX_CLASS_LOSS = 0.1;

/** Most projects have one audit. */
const SHARE_OF_RISK_LEFT = 0.8;

/** Every try is another chance of a lucky audit, so each takes a part of the risk that the earlier ones have left. */
export function riskAfter(earlierAudits: number): number {
  return AUDIT_RISK * SHARE_OF_RISK_LEFT * (1 - SHARE_OF_RISK_LEFT) ** earlierAudits;
}

/** The share of its images that a class with so many labels can lose to the model's other classes, on average. */
export function mostLossOf(labels: number, maxClassLoss: number): number {
  return Math.max(maxClassLoss, 1 / (labels + 1));
}

/** A labeled image that a model takes for another class, when it has not learned from it. */
export interface Miss {
  /** Of its own class. */
  plausibility: number;
  /** In the order of the model's sureness. */
  place: number;
  /** The labels of one burst and class share a weight of 1. */
  weight: number;
}

/** Some labels of one class. In `size`, a burst counts once. */
export interface ClassSample {
  size: number;
  misses: Miss[];
}

export function labelsForPromise(maxClassLoss: number): number {
  return Math.ceil(1 / maxClassLoss - 1 - 1e-9);
}

const error = 'The error to allow must be a share above 0 and below 0.5, such as 0.05.';
const loss = { error: 'What a class may lose must be a share above 0 and at most 1, such as 0.1.' };

export const AuditRequest = InProject.extend({
  maxError: z.number({ error }).gt(0, { error }).lt(0.5, { error }).optional(),
  /** At 1, there is no promise for a class. */
  maxClassLoss: z.number(loss).gt(0, loss).max(1, loss).optional(),
  /** It is drawn from, and covers, the images that meet them all. */
  where: z.array(z.string()).optional(),
  /** With the checks. By default, what should leave people the least to label. */
  budget: wholeNumber('budget', 1).optional(),
  checks: wholeNumber('number of check images', 0).optional(),
  seed: wholeNumber('seed', 0).optional(),
  pricing: Pricing.nullish(),
  /** Say what it would cost and save, and leave the draft as it is. */
  dryRun: z.boolean().optional(),
});

/** What a batch that is an audit is for. */
export const Audit = z.object({
  maxError: z.number(),
  maxClassLoss: z.number(),
  /** How many different images it is drawn from. */
  covers: z.int(),
  /** About how many labels the model should then give. */
  saves: z.int(),
});

export const ClassPromise = z.object({
  name: z.string(),
  /** A burst counts once. `drawn` are those that no strategy chose. */
  labels: z.int(),
  drawn: z.int(),
  /** The share of its images that the model can label as other classes, on average. */
  mostLoss: z.number(),
  /** About how many images are left to people because they could be of it. */
  holdsBack: z.int(),
  /** That is enough to be worth more labels. */
  needsLabels: z.boolean(),
});

export const AuditQuote = Audit.extend({
  images: z.int(),
  cost: z.string().nullable(),
  classes: z.array(ClassPromise),
  notes: z.array(Message),
});

export const AutolabelRequest = InProject.extend(Approval.shape);

export const Autolabeled = LabelOutcome.extend({
  /** The audit. */
  batch: z.int(),
  /** What the pool has afterwards. */
  left: z.int(),
  audited: z.int(),
  /** Those count as the model's mistakes. */
  unanswered: z.int(),
  /** Of all audits together: the model's labels, and how many of them may be wrong. */
  modelLabels: z.int(),
  mostWrong: z.int(),
  /** In a sentence, or why there is none. */
  promise: z.string(),
  classes: z.array(ClassPromise),
  warnings: z.array(Message),
  /** Of the new labels, those that the model is least sure of. */
  leastSure: z.array(z.object({ id: z.int(), class: z.string() })),
});

export type Audit = z.infer<typeof Audit>;
export type ClassPromise = z.infer<typeof ClassPromise>;
export type AuditQuote = z.infer<typeof AuditQuote>;
export type AuditRequest = z.infer<typeof AuditRequest>;
export type Autolabeled = z.infer<typeof Autolabeled>;

export const WILL_CERTIFY_NOTHING =
  'This audit will probably certify nothing. Buy more labels first, or allow more error, in the whole and in each class.';
