import { z } from 'zod';
import { Pricing } from '../prices/pricing';
import { ClassName, InProject, oneOf, positiveAmount, wholeNumber } from '../values/fields';
import type { Action } from '../values/message';

export const DEFAULT_BLOCK_SIZE = 2000;
export const DEFAULT_SEED = 0;
/** How many proxies DULO trains for each utility model. A kernel has only a few numbers to learn. */
export const DEFAULT_SUBSETS = { coverage: 1000, deepsets: 4000 };

export const StrategyOptions = z
  .object({
    aim: oneOf('aim', ['classes', 'pool', 'rare']),
    /** Classes to spend the batch on, or words for one that has no example. They take the place of the aim. */
    want: z.array(ClassName),
    solver: oneOf('solver', ['greedy', 'knapsack']),
    utilityModel: oneOf('utility model', ['coverage', 'deepsets']),
    proxy: oneOf('proxy', ['logistic', 'cnn', 'lenet']),
    utilityFeatures: oneOf('utility features', ['principal', 'plain', 'lenet']),
    subsets: wholeNumber('number of subsets', 20).max(100_000, {
      error: 'The number of subsets must be 100,000 or less.',
    }),
    topK: wholeNumber('k of top-k accuracy', 1),
    beta: wholeNumber('number of uncertain images (β)', 1),
  })
  .partial();

export const StrategyInfo = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  /** What a pick's gain is, to follow "Its gain is". */
  gain: z.string(),
  /** A rival, kept for comparison. */
  baseline: z.boolean(),
  usesBlocks: z.boolean(),
  /** The options that it takes, and their defaults. One that is undefined is off by default. */
  options: z.array(StrategyOptions.keyof()),
  defaults: StrategyOptions,
});

export const Settings = z.object({
  strategy: z.string(),
  options: StrategyOptions,
  blockSize: wholeNumber('block size', 1),
  seed: wholeNumber('seed', 0),
  /** The most picks from one folder, `depth` levels below where the pool's paths part. */
  folderCap: z
    .object({ most: wholeNumber('folder cap', 1), depth: wholeNumber('folder depth', 1) })
    .nullable(),
  /** Conditions on attributes, such as `Site=north`, that every pick meets. */
  where: z.array(z.string()).optional(),
  /** The most picks for each value of an attribute. */
  caps: z.array(z.object({ column: z.string(), most: wholeNumber('cap', 1) })).optional(),
  /** The test sample is drawn from whole groups by this attribute, and no batch takes from those. */
  holdOutBy: z.string().optional(),
  /** How many images of the batch are drawn at random to test on, and how many have known labels, to check the vendor. */
  testSample: wholeNumber('test sample', 0),
  checks: wholeNumber('number of check images', 0),
});

/** One of the two. */
export const Limit = z
  .object({ budget: wholeNumber('budget', 1), money: positiveAmount('budget') })
  .partial();
export const withOneLimit = <Schema extends z.ZodType<Limit>>(schema: Schema): Schema =>
  schema.refine(({ budget, money }) => (budget === undefined) !== (money === undefined), {
    error: 'Give the budget either in images or in money.',
    params: { remedy: 'setBudget' satisfies Action },
  });

export const SelectRequest = withOneLimit(
  z.object({
    ...InProject.shape,
    ...Settings.partial().shape,
    ...Limit.shape,
    pricing: Pricing.nullish(),
    /** Rank anew, so that the strategy knows of the decisions made since the last ranking. */
    afresh: z.boolean().optional(),
    /** A budget that cannot be filled is kept, and buys all that there is. */
    mayFallShort: z.boolean().optional(),
  }),
);

export type StrategyOptions = z.infer<typeof StrategyOptions>;
export type StrategyInfo = z.infer<typeof StrategyInfo>;
export type Settings = z.infer<typeof Settings>;
export type Limit = z.infer<typeof Limit>;
export type SelectRequest = z.infer<typeof SelectRequest>;
