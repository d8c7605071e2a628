// Model labels, and the random audit that certifies them.
import { z } from 'zod';
import { InProject, wholeNumber } from './fields';
import { Approval, Outcome } from './label';
import { Pricing } from './pricing';

/** The chance that an audit's promise breaks. */
export const AUDIT_RISK = 0.05;
export const DEFAULT_MAX_ERROR = 0.05;

const error = 'The error to allow must be a share above 0 and below 0.5, such as 0.05.';

export const AuditRequest = InProject.extend({
  maxError: z.number({ error }).gt(0, { error }).lt(0.5, { error }).optional(),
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
  /** How many different images it is drawn from. */
  covers: z.int(),
  /** About how many labels the model should then give. */
  saves: z.int(),
});

export const AuditQuote = Audit.extend({ images: z.int(), cost: z.string().nullable() });

export const AutolabelRequest = InProject.extend(Approval.shape);

export const Autolabeled = Outcome.extend({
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
  warnings: z.array(z.string()),
  /** Of the new labels, those that the model is least sure of. */
  leastSure: z.array(z.object({ id: z.int(), class: z.string() })),
});

export type Audit = z.infer<typeof Audit>;
export type AuditQuote = z.infer<typeof AuditQuote>;
export type AuditRequest = z.infer<typeof AuditRequest>;
export type AutolabelRequest = z.infer<typeof AutolabelRequest>;
export type Autolabeled = z.infer<typeof Autolabeled>;
