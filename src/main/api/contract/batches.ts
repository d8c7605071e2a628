import { oc } from '@orpc/contract';
import { z } from 'zod';
import { amount, InProject, oneOf, path, positiveAmount, seconds, wholeNumber } from './fields';
import { Image } from './items';
import { job } from './jobs';

export const DEFAULT_BLOCK_SIZE = 2000;
export const DEFAULT_SEED = 0;
/** The effort model's assumptions, until the user gives their vendor's. */
export const DEFAULT_EFFORT = { baseSeconds: 3, extraSeconds: 3 };

const Options = z
  .object({
    aim: oneOf('aim', ['classes', 'pool']),
    solver: oneOf('solver', ['greedy', 'knapsack']),
    proxy: oneOf('proxy', ['logistic', 'cnn', 'lenet']),
    utilityFeatures: oneOf('utility features', ['principal', 'plain', 'lenet']),
    subsets: wholeNumber('number of subsets', 20).max(100_000, {
      error: 'The number of subsets must be 100,000 or less.',
    }),
    topK: wholeNumber('k of top-k accuracy', 1),
    beta: wholeNumber('number of uncertain images (β)', 1),
  })
  .partial();

const Strategy = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  /** What a pick's gain means. */
  gain: z.string(),
  baseline: z.boolean(),
  usesBlocks: z.boolean(),
  /** The options that it takes. */
  options: z.array(Options.keyof()),
  defaults: Options,
});

const Settings = z.object({
  strategy: z.string(),
  options: Options,
  blockSize: wholeNumber('block size', 1),
  seed: wholeNumber('seed', 0),
  /** The most picks from one folder, `depth` levels below where the pool's paths part. */
  folderCap: z
    .object({ most: wholeNumber('folder cap', 1), depth: wholeNumber('folder depth', 1) })
    .nullable(),
  /** How many images of the batch are drawn at random to test on, and how many have known labels, to check the vendor. */
  testSample: wholeNumber('test sample', 0),
  checks: wholeNumber('number of check images', 0),
});

const Pricing = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('flat'), price: positiveAmount('price') }),
  z.object({ kind: z.literal('table'), file: path('price table'), otherwise: amount('price').optional() }),
  z.object({
    kind: z.literal('hourly'),
    rate: positiveAmount('hourly rate'),
    baseSeconds: seconds('base time', 0.001),
    extraSeconds: seconds('extra time', 0),
  }),
]);

const Limit = z.object({ budget: wholeNumber('budget', 1), money: positiveAmount('budget') }).partial();
const withOneLimit = <Schema extends z.ZodType<Limit>>(schema: Schema): Schema =>
  schema.refine(({ budget, money }) => (budget === undefined) !== (money === undefined), {
    error: 'Give the budget either in images (--budget) or in money (--money).',
  });

export const SelectRequest = withOneLimit(
  z.object({
    ...InProject.shape,
    ...Settings.partial().shape,
    ...Limit.shape,
    pricing: Pricing.nullish(),
    /** Rank anew, so that the strategy knows of the decisions made since the last ranking. */
    afresh: z.boolean().optional(),
  }),
);

export const Batch = z.object({
  id: z.int(),
  state: z.enum(['draft', 'sent', 'cancelled']),
  settings: Settings,
  pricing: Pricing.nullable(),
  /** How many images it has. */
  budget: z.int(),
  /** The budget, if it was given in money. */
  money: z.string().nullable(),
  cost: z.string().nullable(),
  poolSize: z.int(),
  /** How far the ranking has been computed. */
  horizon: z.int(),
  /** The budget can move within the horizon without ranking again. */
  nested: z.boolean(),
  /** What the picks' forecasts are of. */
  measure: z.enum(['accuracy', 'coverage']),
  notes: z.array(z.string()),
  /** The pool or the labels have changed since it was ranked. */
  stale: z.boolean(),
  exportedAt: z.string().nullable(),
  exportedTo: z.string().nullable(),
  /** The owner's page about it, once it is exported. */
  report: z.string().nullable(),
});

const RankedImage = Image.extend({
  rank: z.int(),
  role: z.enum(['train', 'test', 'check']),
  gain: z.number().nullable(),
  /** What the ranking costs down to here, and under the effort model, how long that takes. */
  totalCost: z.string().nullable(),
  totalSeconds: z.number().optional(),
  forecast: z
    .object({ utility: z.number(), randomUtility: z.number(), extrapolated: z.boolean() })
    .optional(),
});

/** How DULO's utility model did on subsets of the labels that it did not train on. */
const UtilityFit = z.object({
  /** The share of their scores' variance that it explains. */
  explained: z.number(),
  /** The same, of what their sizes leave unexplained. */
  beyondSize: z.number(),
  poor: z.boolean(),
  subsets: z.array(z.object({ size: z.int(), score: z.number(), predicted: z.number() })),
});

const Draft = Batch.extend({
  /** The test sample, the checks and the kept images, and then the ranking less what is excluded or over the cap. */
  picks: z.array(RankedImage),
  /** How many of them are in the batch whatever the budget. */
  fixed: z.int(),
  /** Decisions were made that the strategy has not seen. */
  decidedSince: z.boolean(),
  fit: UtilityFit.nullable(),
});

export const batches = {
  strategies: oc.output(z.array(Strategy)),
  select: job(Draft).input(SelectRequest),
  draft: oc.input(InProject).output(Draft.nullable()),
  moveBudget: oc.input(withOneLimit(InProject.extend(Limit.shape))).output(z.void()),
  saveRanking: job(z.object({ file: z.string() })).input(InProject.extend({ out: path('file') })),
};

export type Batch = z.infer<typeof Batch>;
export type Draft = z.infer<typeof Draft>;
type Limit = z.infer<typeof Limit>;
export type Options = z.infer<typeof Options>;
export type Pricing = z.infer<typeof Pricing>;
export type RankedImage = z.infer<typeof RankedImage>;
export type SelectRequest = z.infer<typeof SelectRequest>;
export type Settings = z.infer<typeof Settings>;
export type Strategy = z.infer<typeof Strategy>;
export type UtilityFit = z.infer<typeof UtilityFit>;
