import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Batch } from './batches';
import { InProject, path } from './fields';
import { job } from './jobs';

const Skipped = z.object({ path: z.string(), reason: z.string() });

const Status = z.object({
  /** The project's folder. */
  project: z.string(),
  name: z.string(),
  /** Names the project in the addresses of its images. */
  key: z.string(),
  poolFolder: z.string().nullable(),
  /** False if the items are rows of imported features. Their width and height are then 0. */
  hasImages: z.boolean(),
  features: z.string().nullable(),
  /** What is lost without pretrained features, if they would help. */
  featureAdvice: z.string().nullable(),
  /** Files of the pool that a stopped pass has not reached. */
  unread: z.int(),
  items: z.int(),
  pool: z.int(),
  labeled: z.int(),
  pending: z.int(),
  kept: z.int(),
  excluded: z.int(),
  /** It grows whenever the items, their features or the labels change. */
  revision: z.int(),
  classes: z.record(z.string(), z.int()),
  skipped: z.array(Skipped.extend({ folder: z.string() })),
  labelSources: z.array(
    z.object({
      id: z.int(),
      kind: z.enum(['folder', 'table', 'window', 'received']),
      location: z.string(),
      labels: z.int(),
      unused: z.array(Skipped),
    }),
  ),
  warnings: z.array(z.string()),
  batches: z.array(Batch),
});

export const project = {
  create: oc.input(InProject).output(Status),
  noteOpened: oc.input(InProject).output(z.void()),
  openSample: job(Status),
  status: oc.input(InProject).output(Status),
  /** Creates the project if need be. With no inputs, it scans the project's own again. */
  add: job(Status).input(
    InProject.extend({
      pool: path('pool').optional(),
      labels: path('label folder or table').optional(),
      features: path('extractor or features file').optional(),
    }),
  ),
  removeLabels: job(Status).input(InProject.extend({ source: z.int() })),
  cancelBatch: job(Status).input(InProject.extend({ batch: z.int() })),
};

export type Status = z.infer<typeof Status>;
