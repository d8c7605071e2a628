import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Column, Id, InProject, wholeNumber } from './fields';
import { job } from './jobs';

/** In the order of their bits in `flags`. */
export const FINDINGS = [
  'exactDuplicates',
  'nearDuplicates',
  'blurry',
  'dark',
  'bright',
  'blank',
  'noisy',
  'oddSize',
  'outliers',
  'suspectLabels',
  'unfamiliar',
] as const;
const FindingName = z.enum(FINDINGS);

export const REHEARSED_BY_DEFAULT = ['auto', 'facility', 'margin'];

const Finding = z.object({
  name: FindingName,
  title: z.string(),
  meaning: z.string(),
  /** What its scores measure. */
  measure: z.string(),
  /** Which items it is about. */
  among: z.enum(['pool', 'labeled', 'all']),
  flagsBelow: z.boolean(),
  threshold: z.number(),
  /** The threshold unless the user moves it; null if it cannot be moved. */
  usual: z.number().nullable(),
  images: z.int(),
  /** For duplicates. */
  groups: z.int().nullable(),
  /** The first few, the worst first. */
  examples: z.array(Id),
});

const Health = z.object({
  pool: z.int(),
  /** Without those that cannot be judged, for lack of labels or of pixels. */
  findings: z.array(Finding),
  /** How many images each class has among the labels, and is likeliest for among the pool's undamaged ones. */
  mix: z.array(z.object({ class: z.string(), labeled: z.int(), predicted: z.int() })),
  /** The `unfamiliar` images by likeness, the largest cluster first. */
  clusters: z.array(z.array(Id)),
});

/** A column's places are item ids. */
const Survey = z.object({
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

const Explanation = z.object({
  /** The likeliest classes. For a labeled image, as the other labels have it. */
  likely: z.array(z.object({ class: z.string(), chance: z.number() })),
  nearestLabeled: z.array(z.object({ id: Id, class: z.string() })),
  /** The pool's images that are nearer to it than to any other in the batch or labeled, the nearest first. */
  standsFor: z.array(Id),
});

const Profile = z.object({
  images: z.number(),
  /** These are shares of `images`. Classes are the likeliest ones. */
  classes: z.array(z.object({ class: z.string(), share: z.number() })),
  duplicates: z.number(),
  flagged: z.number(),
  /** How well the labels and the batch stand in for the pool's sound images, from 0 to 1. */
  coverage: z.number(),
});

/** `random` is the mean of a few random batches that cost as much. */
const Comparison = z.object({ batch: Profile, random: Profile, coverageBefore: z.number() });

const Rehearsal = z.object({
  /** In points of accuracy over random. `low` and `high` hold for all strategies together, at 95%. */
  strategies: z.array(
    z.object({
      name: z.string(),
      gain: z.number(),
      low: z.number(),
      high: z.number(),
      verdict: z.enum(['better', 'tie', 'worse']),
    }),
  ),
  /** In percent, with every class counting equally. */
  randomAccuracy: z.number(),
  repeats: z.int(),
  /** How many labels had each part in a repeat, and how many of the hidden were picked. */
  known: z.int(),
  hidden: z.int(),
  test: z.int(),
  budget: z.int(),
  /** The shares of the hidden images that were damaged, and made copies of others. */
  spoiled: z.object({ damaged: z.number(), copies: z.number() }).nullable(),
  caveat: z.string(),
});

export const analysis = {
  /** Brings up to date what the next six read. The result changes when the map has to. */
  makeSurvey: job(z.string()).input(InProject),
  survey: oc.input(InProject).output(Survey.nullable()),
  health: oc.input(InProject).output(Health.nullable()),
  /** Float32, by item id. NaN where it does not apply. */
  scores: oc.input(InProject.extend({ finding: FindingName })).output(Column),
  /** The nearest first. */
  similar: oc.input(InProject.extend({ ids: z.array(Id).min(1) })).output(z.array(Id)),
  explain: oc.input(InProject.extend({ id: Id })).output(Explanation.nullable()),
  compareBatch: job(Comparison).input(InProject),
  /** Null goes back to the usual. */
  setThreshold: oc
    .input(InProject.extend({ finding: FindingName, threshold: z.number().nullable() }))
    .output(z.void()),

  makeMap: job(z.void()).input(InProject),
  /** Float32, by item id: x and y, from 0 to 1. */
  map: oc.input(InProject).output(Column.nullable()),

  rehearse: job(Rehearsal).input(
    InProject.extend({
      strategies: z.array(z.string()).min(1, { error: 'Name a strategy to rehearse.' }).optional(),
      spoil: z.boolean().optional(),
      seed: wholeNumber('seed', 0).optional(),
    }),
  ),
};

export type Comparison = z.infer<typeof Comparison>;
export type Explanation = z.infer<typeof Explanation>;
export type Finding = z.infer<typeof Finding>;
export type FindingName = z.infer<typeof FindingName>;
export type Health = z.infer<typeof Health>;
export type Rehearsal = z.infer<typeof Rehearsal>;
export type Survey = z.infer<typeof Survey>;
