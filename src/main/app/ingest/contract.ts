import { z } from 'zod';
import { Receipt } from '../../domain/batches/ledger';
import { Skipped } from '../../domain/items/item';
import { job } from '../../domain/jobs';
import { AnswerChoices, ReadingChoices, Understanding, TablePreview } from '../../domain/labels/reading';
import { LabelOutcome } from '../../domain/labels/record';
import { QUALITIES } from '../../domain/machine/model';
import { InProject, oneOf, path, seconds, wholeNumber } from '../../domain/values/fields';
import { Status } from '../project/contract';

export const AddRequest = InProject.extend({
  /** It takes the place of all the pool's folders. */
  pool: path('pool').optional(),
  addPool: z.array(path('pool')).min(1).optional(),
  /** Their labels stay. With `addPool`, this moves a folder. */
  removePool: z.array(path('pool')).min(1).optional(),
  /** The seconds between the frames that a clip gives. It is remembered. */
  framesEvery: seconds('time between frames', 0.001).optional(),
  /** Tables to join to the items by name. They are read again at every scan. */
  metadata: z.array(path('table of metadata')).optional(),
  removeMetadata: z.array(path('table of metadata')).optional(),
  /** Conditions to make lasting rules of, and rules to lift. No package holds an image that meets a rule. */
  neverSend: z.array(z.string()).optional(),
  maySend: z.array(z.string()).optional(),
  labels: path('label folder or table').optional(),
  features: path('extractor or features file').optional(),
  /** It implies DINOv2. Without it, a project that has DINOv2 keeps the quality that it has. */
  quality: oneOf('quality', QUALITIES).optional(),
  /** It implies DINOv2 too, as a new project would get it. */
  renewFeatures: z.boolean().optional(),
  /** By default, what the first labels turn out to be. */
  task: z.string().optional(),
  /** What the user's own model says of the pool, in files or folders. They join the earlier ones, which null takes away. */
  predictions: z.union([path('file of predictions'), z.array(path('file of predictions')).min(1)]).nullish(),
  /** For `labels`. They are remembered, for when it is read again. */
  ...ReadingChoices.shape,
  ...AnswerChoices.shape,
  /** The pool is scanned, but no label or rule is saved. */
  dryRun: z.boolean().optional(),
  /**
   * The tokens of the reviews that the user has accepted. If it is given, even empty, `labels` are saved only with
   * theirs, and so are the project's own if they would change a label.
   */
  accepted: z.array(z.string()).optional(),
});

/** The fields that give a project something to read. */
export const INPUTS = [
  'pool',
  'addPool',
  'removePool',
  'framesEvery',
  'labels',
  'metadata',
  'removeMetadata',
  'features',
  'quality',
  'renewFeatures',
  'task',
  'predictions',
] as const;

/** What one file or folder of labels did, or would do. */
export const LabelFileReview = LabelOutcome.extend({
  location: z.string(),
  saved: z.boolean(),
  understood: Understanding,
  /** It turned out to be a vendor's answers. */
  receipt: Receipt.optional(),
});

/** Labels that were only read again have a review if they bring a change. */
export const Added = Status.extend({ reviews: z.array(LabelFileReview).optional() });

export type Added = z.infer<typeof Added>;
export type AddRequest = z.infer<typeof AddRequest>;
export type LabelFileReview = z.infer<typeof LabelFileReview>;

export const ingestContract = {
  openSample: job(Status),
  /** Fills in a sheet for the sample's pending images, as a vendor would. */
  answerSample: job(z.object({ file: z.string() })).input(InProject),
  /** Creates the project if need be. With no inputs, it scans the project's own again. */
  add: job(Added).input(AddRequest),
  /** Null if the file is no table, or cannot be read. */
  previewTable: job(TablePreview.nullable()).input(
    InProject.extend({ file: path('file'), ...ReadingChoices.shape }),
  ),
  /** A page of the entries of a source that give no label. It reads the source again. */
  unusedEntries: job(z.object({ total: z.int(), entries: z.array(Skipped) })).input(
    InProject.extend({
      source: z.int(),
      offset: wholeNumber('offset', 0).optional(),
      limit: wholeNumber('limit', 1).optional(),
    }),
  ),
};
