import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Id, InProject, oneOf, path, wholeNumber } from './fields';
import { job } from './jobs';

export const VENDOR_FORMATS = ['folder', 'label-studio', 'cvat', 'ground-truth', 'mturk'] as const;
export type VendorFormat = (typeof VENDOR_FORMATS)[number];
export const DEFAULT_EXAMPLES = 3;

/** A dataset has only `images` and `folder`. */
const Sent = z.object({
  batch: z.int().optional(),
  images: z.int(),
  folder: z.string(),
  jobs: z.int().optional(),
  cost: z.string().nullish(),
  report: z.string().optional(),
});

const SentImage = z.object({ id: Id, path: z.string(), key: z.string() });

const Conflict = SentImage.extend({
  /** A tie waits for the user. Against their own label, the vendor's does not count. */
  kind: z.enum(['tie', 'own label']),
  votes: z.array(z.object({ class: z.string(), votes: z.int() })),
  /** What it has meanwhile. */
  label: z.string().nullable(),
});

const Receipt = z.object({
  file: z.string(),
  format: z.string(),
  /** Null if nothing was saved: in a dry run, or when the same answers were `repeated`. */
  delivery: z.int().nullable(),
  repeated: z.boolean(),
  /** Counts of images: those with a class, those that it newly labels, and those only skipped. */
  matched: z.int(),
  labeled: z.int(),
  skipped: z.int(),
  /** Of its batches, what has no answer yet. */
  missing: z.array(SentImage),
  unknown: z.array(z.object({ path: z.string(), reason: z.string() })),
  conflicts: z.array(Conflict),
  newClasses: z.array(z.string()),
});

const Account = z.object({
  batch: z.int(),
  state: z.string(),
  sent: z.int(),
  returned: z.int(),
  owed: z.int(),
  cost: z.string().nullable(),
  /** The part of the cost that is for what has been returned. */
  spent: z.string().nullable(),
  checks: z.object({ sent: z.int(), answered: z.int(), right: z.int() }),
  rework: z.array(SentImage.extend({ reason: z.enum(['skipped', 'tie', 'failed check']) })),
});

/** The newest first. */
const Ledger = z.object({
  batches: z.array(Account),
  deliveries: z.array(
    z.object({ id: z.int(), file: z.string(), format: z.string(), receivedAt: z.string(), images: z.int() }),
  ),
  conflicts: z.array(Conflict),
});

export const vendors = {
  export: job(Sent).input(
    InProject.extend({
      format: oneOf('format', [...VENDOR_FORMATS, 'dataset']),
      out: path('folder'),
      batch: wholeNumber('batch', 1).optional(),
      jobs: wholeNumber('number of jobs', 1).optional(),
      examples: wholeNumber('number of examples', 0).optional(),
      /** Besides those of the labels. */
      classes: z.array(z.string().trim().min(1, { error: 'A class needs a name.' })).optional(),
      /** Where the package will be online. */
      baseUrl: z.string().optional(),
    }),
  ),
  receive: job(Receipt).input(InProject.extend({ file: path('file'), dryRun: z.boolean().optional() })),
  /** By default, the last. */
  undoDelivery: job(z.void()).input(InProject.extend({ delivery: wholeNumber('delivery', 1).optional() })),
  ledger: oc.input(InProject).output(Ledger),
  saveRework: job(z.object({ file: z.string(), images: z.int() })).input(
    InProject.extend({ out: path('file'), batch: z.int().optional() }),
  ),
};

export type Account = z.infer<typeof Account>;
export type Conflict = z.infer<typeof Conflict>;
export type Ledger = z.infer<typeof Ledger>;
export type Receipt = z.infer<typeof Receipt>;
export type Sent = z.infer<typeof Sent>;
