// What comes back from a vendor.
import { z } from 'zod';
import { Skipped } from '../items/item';
import { Pace } from '../labeling/timing';
import { FlatLabel } from '../labels/flat-label';
import { AnswerChoices, HeldSpelling, ReadingChoices, Understanding } from '../labels/reading';
import { Approval, LabelOutcome } from '../labels/record';
import { CostRange } from '../prices/box-count';
import { Id, InProject, path, wholeNumber } from '../values/fields';
import { list } from '../values/words';

/** `key` is in the name that the vendor has. */
export const SentImage = z.object({ id: Id, path: z.string(), key: z.string() });

export const Conflict = SentImage.extend({
  /** A tie waits for the user. Against their own label, the vendor's does not count. Where most agree on boxes, theirs stand. */
  kind: z.enum(['tie', 'own label', 'outvoted']),
  /** `class` is the label in words, and `annotators` are those who gave it, as far as they are named. */
  votes: z.array(
    z.object({ class: z.string(), votes: z.int(), contents: FlatLabel, annotators: z.array(z.string()) }),
  ),
  /** What it has meanwhile, in words. */
  label: z.string().nullable(),
  /** The owner's label, if that is what the vendor differs from. To give it again settles the matter. */
  own: FlatLabel.nullable(),
});

export const ReceiveRequest = InProject.extend({
  ...Approval.shape,
  file: path('file'),
  ...ReadingChoices.shape,
  ...AnswerChoices.shape,
  /** For entries that do not say which batch they answer. */
  batch: wholeNumber('batch', 1).optional(),
});

/** `f1` is the mean, for tags and boxes. */
export const CheckScore = z.object({ answered: z.int(), right: z.int(), f1: z.number().optional() });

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
  ...LabelOutcome.shape,
  /** How many images have an earlier answer that this file's takes the place of. */
  answeredBefore: z.int(),
  /** It names no annotator, and this many of its images have an answer that may be the same person's. */
  mayCorrect: z.int(),
  /** The name that it is taken under, as that was first spelled, and those of the earlier files. */
  annotator: z.string().nullable(),
  annotators: z.array(z.string()),
  /** The name is new, and looks like a slip for this one. It is not saved under it. */
  namesake: z.string().nullable(),
  /** Of this file alone. The labels are in words. */
  checks: CheckScore.extend({
    failed: z.array(SentImage.extend({ answer: z.string(), truth: z.string().nullable() })),
  }),
  /** Their files are gone or show other pictures now. Their answers count once the pictures are back. */
  heldBack: z.array(SentImage),
  /** Of its batches, what has no answer yet. */
  missing: z.array(SentImage),
  unknown: z.array(Skipped),
  /** The entries that could not be read, whose images are still owed, and the files and columns that were not used. */
  unused: z.array(Skipped),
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
  /** With a price for each box, `cost` is the top of this range, and `spent` is for each annotator's images and boxes. */
  costRange: CostRange.nullable(),
  boxes: z.int().nullable(),
  /** Of the returned images, each counted once for each annotator. */
  answers: z.int(),
  /** Each annotator's first answer to a check is scored. */
  checks: CheckScore.extend({ sent: z.int() }),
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
  /** Those that were undone, and can be restored. */
  undone: z.array(Delivery),
  conflicts: z.array(Conflict),
  held: z.array(HeldSpelling),
  /** Of each person whose answers came with timings. */
  paces: z.array(Pace),
});

export type Account = z.infer<typeof Account>;
export type CheckScore = z.infer<typeof CheckScore>;
export type Conflict = z.infer<typeof Conflict>;
export type Delivery = z.infer<typeof Delivery>;
export type Ledger = z.infer<typeof Ledger>;
export type Receipt = z.infer<typeof Receipt>;
export type ReceiveRequest = z.infer<typeof ReceiveRequest>;
export type SentImage = z.infer<typeof SentImage>;

/** Their names if they all have one, and otherwise their number. */
export function describeBackers({ votes, annotators }: Conflict['votes'][number]): string {
  return annotators.length === votes ? annotators.join(', ') : String(votes);
}

export function describeConflict({ kind, votes, label }: Conflict): string {
  const tallies = list(votes.map((vote) => `${vote.class} (${describeBackers(vote)})`));
  return {
    tie: `A tie, for you to settle: ${tallies}.`,
    outvoted: `They differ: ${tallies}. The first stands.`,
    'own label': `The vendor says ${tallies}. Your own label, ${label}, stays.`,
  }[kind];
}
