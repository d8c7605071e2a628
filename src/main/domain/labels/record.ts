// Who has said what of the labels, and what a step does to them.
import { z } from 'zod';
import { Skipped } from '../items/item';
import { Id } from '../values/fields';

/** The owner's word beats a vendor's, which beats a model's. */
export const Authority = z.enum(['owner', 'vendor', 'model']);

/**
 * A `skip` is a vendor's "cannot tell". A `withdraw` takes back what its own author said before, and a `clear`, which
 * is the owner's, what anyone did.
 */
export const StatementKind = z.enum(['label', 'skip', 'withdraw', 'clear']);

export const LabelSource = z.object({
  id: z.int(),
  /** The labels made by hand, those received from vendors and those of models have their kind for a location. */
  kind: z.enum(['folder', 'table', 'window', 'received', 'model']),
  location: z.string(),
  /** With those that another source overrules. */
  labels: z.int(),
  /** The first of the entries that gave no label, and how many there are. */
  unused: z.array(Skipped),
  unusedCount: z.int(),
});

export const LabelClass = z.object({
  name: z.string(),
  labels: z.int(),
  /** Its key in the window. */
  digit: z.string().nullable(),
  /** Its place in a palette, which no other class's coming or going moves. */
  colour: z.int(),
  /** For the vendor's instructions. */
  description: z.string(),
  /** Its former names and the typos mapped to it, which still mean it in a file. */
  aliases: z.array(z.string()),
});

/** What a step that can change labels may be told. */
export const Approval = z.object({
  /** Say what would happen, and save nothing. */
  dryRun: z.boolean().optional(),
  /** The token of a preview. If the step would now do anything else, nothing is saved. */
  expect: z.string().optional(),
});

/** Both are in words. `to` is null if the label is taken off. */
export const LabelChange = z.object({
  id: Id,
  path: z.string(),
  from: z.string(),
  to: z.string().nullable(),
});

/** What a step does to the labels, or would do. */
export const LabelOutcome = z.object({
  /** How many images get their first label. */
  labeled: z.int(),
  changed: z.array(LabelChange),
  token: z.string(),
  /** It is not what was expected, so nothing was saved. This is the new preview. */
  outdated: z.boolean(),
});

export const HistoryEntry = z.object({
  /** Null if it was said in a project of format 1, which kept no time. */
  at: z.string().nullable(),
  authority: Authority,
  /** The annotator, if one is named. */
  author: z.string(),
  /** The file or folder that it came in. Null if it was done by hand. */
  origin: z.string().nullable(),
  batch: z.int().nullable(),
  kind: StatementKind,
  /** In words. */
  label: z.string().nullable(),
  /** As it was spelled. */
  said: z.string().nullable(),
  /** It gives the label, or is a vote for it. */
  stands: z.boolean(),
  /** Why a label does not stand. */
  remark: z.string().nullable(),
  /** It is a vendor's vote, which the owner can withdraw. */
  isVote: z.boolean(),
});

export const History = z.object({
  id: Id,
  path: z.string(),
  /** In words. */
  label: z.string().nullable(),
  why: z.string(),
  /** The earliest first. */
  statements: z.array(HistoryEntry),
});

export type Approval = z.infer<typeof Approval>;
export type Authority = z.infer<typeof Authority>;
export type History = z.infer<typeof History>;
export type HistoryEntry = z.infer<typeof HistoryEntry>;
export type LabelChange = z.infer<typeof LabelChange>;
export type LabelClass = z.infer<typeof LabelClass>;
export type LabelSource = z.infer<typeof LabelSource>;
export type LabelOutcome = z.infer<typeof LabelOutcome>;
export type StatementKind = z.infer<typeof StatementKind>;
