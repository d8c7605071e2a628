import { z } from 'zod';
import { ObjectFault } from '../labels/object-faults';
import { Column, Id } from '../values/fields';
import { FindingKind, FindingName } from './findings';

export const Finding = FindingKind.extend({
  name: FindingName,
  threshold: z.number(),
  /** The threshold unless the user moves it; null if it cannot be moved. */
  usual: z.number().nullable(),
  images: z.int(),
  /** For duplicates. */
  groups: z.int().nullable(),
  /** The first few, the worst first. */
  examples: z.array(Id),
});

export const Health = z.object({
  pool: z.int(),
  /** Without those that cannot be judged, for lack of labels or of pixels. */
  findings: z.array(Finding),
  /** How many images are in how many bursts, and the members of the largest. */
  bursts: z.object({ images: z.int(), bursts: z.int(), largest: z.array(Id) }),
  /** How many images each class has among the labels, and is likeliest for among the pool's undamaged ones. */
  mix: z.array(z.object({ class: z.string(), labeled: z.int(), predicted: z.int() })),
  /** The `unfamiliar` images by likeness, the largest cluster first. */
  clusters: z.array(z.array(Id)),
  /** How many labels have not had their objects checked. Null if the project has no model to do that. */
  unchecked: z.int().nullable(),
});

/** A column's places are item ids. */
export const SurveyColumns = z.object({
  /** Uint16: a bit for each finding. */
  flags: Column,
  /** Int32: the same number for duplicates of one image. */
  groups: Column,
  /** Int32: the likeliest of `classes`, or −1. */
  likely: Column,
  /** Float32: its chance. */
  confidence: Column,
  classes: z.array(z.string()),
  /** Those that could be judged. */
  findings: z.array(Finding.pick({ name: true, title: true, among: true, flagsBelow: true })),
});

export const Explanation = z.object({
  /** The likeliest classes. For a labeled image, as the other labels have it. */
  likely: z.array(z.object({ class: z.string(), chance: z.number() })),
  nearestLabeled: z.array(z.object({ id: Id, class: z.string() })),
  /** The pool's images that are nearer to it than to any other in the batch or labeled, the nearest first. */
  standsFor: z.array(Id),
  /** What is probably wrong with its label's objects. */
  faults: z.array(ObjectFault),
});

export type Finding = z.infer<typeof Finding>;
export type Health = z.infer<typeof Health>;
export type SurveyColumns = z.infer<typeof SurveyColumns>;
export type Explanation = z.infer<typeof Explanation>;

export const DuplicateFinding = FindingName.extract(['exactDuplicates', 'nearDuplicates']);
export type DuplicateFinding = z.infer<typeof DuplicateFinding>;
