import { oc } from '@orpc/contract';
import { z } from 'zod';
import { MetadataTable } from '../../domain/attributes/attribute';
import { Rule, Withheld } from '../../domain/attributes/rule';
import { Batch } from '../../domain/batches/batch';
import { Skipped } from '../../domain/items/item';
import { AllPredictions } from '../../domain/labels/prediction';
import { LabelSource } from '../../domain/labels/record';
import { InProject } from '../../domain/values/fields';
import { Message } from '../../domain/values/message';

export const Status = z.object({
  /** The project's folder. */
  project: z.string(),
  name: z.string(),
  /** Names the project in the addresses of its images. */
  key: z.string(),
  /** One that is away has no part in a selection until it is back. */
  poolFolders: z.array(z.object({ folder: z.string(), items: z.int(), isAway: z.boolean() })),
  /** The seconds between the frames that a clip gives. */
  framesEvery: z.number(),
  metadata: z.array(MetadataTable),
  /** The groups that test samples were drawn from, which no batch takes from. `images` are those of the pool. */
  heldOut: z.array(z.object({ attribute: z.string(), groups: z.array(z.string()), images: z.int() })),
  /** False if the items are rows of imported features. Their width and height are then 0. */
  hasImages: z.boolean(),
  /** It is the bundled sample, whose true labels can play the vendor. */
  isSample: z.boolean(),
  task: z.string(),
  /** What its model is scored by. Null if it has none, and so no forecast, rehearsal or audit. */
  metric: z.string().nullable(),
  mayRehearse: z.boolean(),
  /** Its boxes can be given masks. */
  mayOutline: z.boolean(),
  /** The task can still be changed, since nothing is labeled. */
  mayChangeTask: z.boolean(),
  predictions: AllPredictions.nullable(),
  features: z.string().nullable(),
  /** What is lost without pretrained features, if they would help. */
  featureAdvice: Message.nullable(),
  /** Files of the pool that a stopped pass has not reached. */
  unread: z.int(),
  items: z.int(),
  pool: z.int(),
  /** Files of the pool that are not to be chosen, being identical to a labeled or pending one. */
  copies: z.int(),
  /** By people. */
  labeled: z.int(),
  modelLabeled: z.int(),
  /** What the audits promise of the model's labels, if there are any. */
  promise: z.string().nullable(),
  pending: z.int(),
  kept: z.int(),
  excluded: z.int(),
  /** The lasting rules, and how many of `pool` they keep home. */
  neverSend: z.array(Rule),
  withheld: Withheld,
  /** It grows whenever the items, their features or the labels change. */
  revision: z.int(),
  /** How many labeled images have each class. */
  classes: z.record(z.string(), z.int()),
  /** And how many boxes it has, if the labels are boxes. */
  boxes: z.record(z.string(), z.int()).nullable(),
  skipped: z.array(Skipped.extend({ folder: z.string(), reason: Message })),
  labelSources: z.array(LabelSource),
  warnings: z.array(Message),
  batches: z.array(Batch),
});

export type Status = z.infer<typeof Status>;

export const projectContract = {
  create: oc.input(InProject).output(Status),
  /** Returns the project's folder. */
  noteOpened: oc.input(InProject).output(z.string()),
  status: oc.input(InProject).output(Status),
  /** The project's folders that are not there now. It is cheap enough to ask again and again. */
  foldersAway: oc.input(InProject).output(z.array(z.string())),
  /** The titles of all tasks, by name. */
  tasks: oc.output(z.record(z.string(), z.string())),
};
