// What comes back from a vendor.
import { z } from 'zod';
import { CostRange } from './box-count';
import { ClassName, Id, InProject, path, wholeNumber } from './fields';
import { Skipped } from './item';
import { Approval, Label, Outcome } from './label';
import { ReadingChoices, Understanding } from './reading';
import { Contents } from './task';

/** `key` is in the name that the vendor has. */
export const SentImage = z.object({ id: Id, path: z.string(), key: z.string() });

export const Conflict = SentImage.extend({
  /** A tie waits for the user. Against their own label, the vendor's does not count. Where most agree on boxes, theirs stand. */
  kind: z.enum(['tie', 'own label', 'outvoted']),
  /** `class` is the label in words. */
  votes: z.array(z.object({ class: z.string(), votes: z.int(), contents: Contents })),
  /** What it has meanwhile. */
  label: Label.nullable(),
  /** The owner's label, if that is what the vendor differs from. To give it again settles the matter. */
  own: Contents.nullable(),
});

export const ReceiveRequest = InProject.extend({
  ...Approval.shape,
  file: path('file'),
  ...ReadingChoices.shape,
  /** Whose answers these are. Under a new name they are a second opinion, and otherwise a correction. */
  annotator: z.string().trim().min(1, { error: 'An annotator needs a name.' }).optional(),
  /** For entries that do not say which batch they answer. */
  batch: wholeNumber('batch', 1).optional(),
  /** Spellings to take for classes, now and from now on. */
  map: z.array(z.object({ from: ClassName, to: ClassName })).optional(),
});

export const Receipt = z.object({
  file: z.string(),
  format: z.string(),
  understood: Understanding,
  /** Null if nothing was saved: in a preview, or when the same answers were `repeated`. */
  delivery: z.int().nullable(),
  repeated: z.boolean(),
  /** Counts of images: those with a class, and those only skipped. */
  matched: z.int(),
  skipped: z.int(),
  ...Outcome.shape,
  /** How many images have an earlier answer that this file's takes the place of. */
  answeredBefore: z.int(),
  /** Their files are gone or show other pictures now. Their answers count once the pictures are back. */
  heldBack: z.array(SentImage),
  /** Of its batches, what has no answer yet. */
  missing: z.array(SentImage),
  unknown: z.array(Skipped),
  conflicts: z.array(Conflict),
  newClasses: z.array(z.string()),
  /** The batches that it is booked to. */
  batches: z.array(z.int()),
  /** Those that it could be booked to, if it does not say which it answers. */
  possibleBatches: z.array(z.int()),
});

export const Account = z.object({
  batch: z.int(),
  state: z.string(),
  sent: z.int(),
  returned: z.int(),
  owed: z.int(),
  cost: z.string().nullable(),
  /** The part of the cost that is for what has been returned. */
  spent: z.string().nullable(),
  /** With a price for each box, `cost` is the top of this range, and `spent` is for the boxes that came. */
  costRange: CostRange.nullable(),
  boxes: z.int().nullable(),
  /** A check is scored by its first answer. `f1` is their mean, for tags and boxes. */
  checks: z.object({ sent: z.int(), answered: z.int(), right: z.int(), f1: z.number().optional() }),
  rework: z.array(SentImage.extend({ reason: z.enum(['skipped', 'tie', 'failed check']) })),
});

export const Delivery = z.object({
  id: z.int(),
  file: z.string(),
  format: z.string(),
  annotator: z.string().nullable(),
  receivedAt: z.string(),
  /** How many it has answers for. */
  images: z.int(),
});

/** The newest first. */
export const Ledger = z.object({
  batches: z.array(Account),
  deliveries: z.array(Delivery),
  conflicts: z.array(Conflict),
});

export type Account = z.infer<typeof Account>;
export type Conflict = z.infer<typeof Conflict>;
export type Delivery = z.infer<typeof Delivery>;
export type Ledger = z.infer<typeof Ledger>;
export type Receipt = z.infer<typeof Receipt>;
export type ReceiveRequest = z.infer<typeof ReceiveRequest>;
export type SentImage = z.infer<typeof SentImage>;
