import { z } from 'zod';
import { Withheld } from '../attributes/rule';
import { NamedItem } from '../items/item';
import { Box } from '../labels/box';
import { CostRange, BoxRange } from '../prices/box-count';
import { Pricing } from '../prices/pricing';
import { Audit } from '../results/audit';
import { Estimate } from '../results/forecast';
import { Message } from '../values/message';
import { Settings } from './selection';

/**
 * A test image is drawn at random and never trained on. A check image has a label already, to score the vendor by.
 * An audit's image is drawn at random to judge a frozen model, and trains later ones.
 */
export const Role = z.enum(['train', 'test', 'check', 'audit']);

export const Batch = z.object({
  id: z.int(),
  state: z.enum(['draft', 'sent', 'cancelled']),
  settings: Settings,
  pricing: Pricing.nullable(),
  /** How many images it has. */
  budget: z.int(),
  /** The budget, if it was given in images. Decisions or conditions can leave the batch short of it. */
  asked: z.int().nullable(),
  /** The budget, if it was given in money. */
  money: z.string().nullable(),
  /** With a price for each box, it is the top of `costRange`. */
  cost: z.string().nullable(),
  costRange: CostRange.nullable(),
  poolSize: z.int(),
  /** How far the ranking has been computed. */
  horizon: z.int(),
  /** The budget can move within the horizon without ranking again. */
  nested: z.boolean(),
  /** What the picks' forecasts are of. */
  measure: z.enum(['accuracy', 'coverage']),
  notes: z.array(Message),
  /** What to look at before a draft is sent. */
  warnings: z.array(Message),
  /** The pool, the labels or the prices have changed since it was ranked. */
  stale: z.boolean(),
  exportedAt: z.string().nullable(),
  exportedTo: z.string().nullable(),
  /** How many labeled images have gone out with it. */
  examples: z.int(),
  /** The owner's page about it, once it is exported. */
  report: z.string().nullable(),
  audit: Audit.nullable(),
  /** The accuracy that was expected of it when it was exported. */
  forecast: Estimate.nullable(),
  /** For a draft, how large a test sample to add if the project has none. */
  suggestedTestSample: z.int().nullable(),
});

/** What the ranking, down to some pick, is worth by the strategy's measure, from 0 to 1. */
export const UtilityForecast = z.object({
  utility: z.number(),
  /** The same for a random batch of that size. */
  randomUtility: z.number(),
  /** The batch is larger than any set that the prediction was learned from. */
  extrapolated: z.boolean(),
});

export const RankedImage = NamedItem.extend({
  rank: z.int(),
  role: Role,
  gain: z.number().nullable(),
  /** What the ranking costs down to here, and under the effort model, how long that takes. */
  totalCost: z.string().nullable(),
  totalSeconds: z.number().optional(),
  /** The same in the whole units that budgets are counted in. */
  units: z.number(),
  /** With a price for each box, how many there are down to here. */
  boxes: BoxRange.optional(),
  /** The part of the image that earned it its place. */
  region: Box.optional(),
  forecast: UtilityForecast.optional(),
});

/** How DULO's utility model did on subsets of the labels that it did not train on. */
export const UtilityFit = z.object({
  /** The share of their scores' variance that it explains. */
  explained: z.number(),
  /** The same, of what a line through log size leaves. Only this part can tell one image from another. */
  beyondSize: z.number(),
  poor: z.boolean(),
  subsets: z.array(z.object({ size: z.int(), score: z.number(), predicted: z.number() })),
  /** What the coverage model learned. Its subsets' scores are against the mean of others of their size. */
  coverage: z
    .object({
      /** An image stands in for another by the sum of weight · exp(−distance / width). */
      terms: z.array(z.object({ width: z.number(), weight: z.number() })),
      damagedWorth: z.number().nullable(),
    })
    .optional(),
});

export const Draft = Batch.extend({
  /** The test sample, the checks and the kept images, and then the ranking less what is excluded or over the cap. */
  picks: z.array(RankedImage),
  /** How many of them are in the batch whatever the budget. */
  fixed: z.int(),
  /** Decisions were made that the strategy has not seen. */
  decidedSince: z.boolean(),
  fit: UtilityFit.nullable(),
  /** How many images of the pool the rules keep out of it. */
  withheld: Withheld,
});

export const BatchProfile = z.object({
  images: z.number(),
  /** These are shares of `images`. Classes are the likeliest ones. */
  classes: z.array(z.object({ class: z.string(), share: z.number() })),
  duplicates: z.number(),
  flagged: z.number(),
  /** How well the labels and the batch stand in for the pool's sound images, from 0 to 1. */
  coverage: z.number(),
});

/** `random` is the mean of a few random batches that cost as much. */
export const Comparison = z.object({
  /** Its selected images, without the test sample and the checks. */
  batch: BatchProfile,
  /** What those cost. */
  cost: z.string().nullable(),
  random: BatchProfile,
  coverageBefore: z.number(),
});

export type Role = z.infer<typeof Role>;
export type Batch = z.infer<typeof Batch>;
export type RankedImage = z.infer<typeof RankedImage>;
export type UtilityForecast = z.infer<typeof UtilityForecast>;
export type UtilityFit = z.infer<typeof UtilityFit>;
export type Draft = z.infer<typeof Draft>;
export type BatchProfile = z.infer<typeof BatchProfile>;
export type Comparison = z.infer<typeof Comparison>;
