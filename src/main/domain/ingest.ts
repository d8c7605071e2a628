import { z } from 'zod';
import { InProject, path } from './fields';
import { Outcome } from './label';
import { Receipt } from './ledger';
import { Status } from './status';

export const AddRequest = InProject.extend({
  pool: path('pool').optional(),
  labels: path('label folder or table').optional(),
  features: path('extractor or features file').optional(),
  /** The pool is scanned, but no label is saved. */
  dryRun: z.boolean().optional(),
  /**
   * The tokens of the reviews that the user has accepted. If it is given, even empty, labels that would change others,
   * and a vendor's answers, are saved only with theirs.
   */
  accepted: z.array(z.string()).optional(),
});

/** What one file or folder of labels did, or would do. */
export const Review = Outcome.extend({
  location: z.string(),
  saved: z.boolean(),
  /** It turned out to be a vendor's answers. */
  receipt: Receipt.optional(),
});

/** There are reviews only in a dry run, or of labels that change others, or of a vendor's answers. */
export const Added = Status.extend({ reviews: z.array(Review).optional() });

export type Added = z.infer<typeof Added>;
export type AddRequest = z.infer<typeof AddRequest>;
export type Review = z.infer<typeof Review>;
