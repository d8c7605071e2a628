// What more labels should buy. The page draws the same curve that the engine reads.
import { z } from 'zod';
import { Limit, withOneLimit } from '../batches/selection';
import { InProject, positiveAmount } from '../values/fields';

export const FEWEST_TO_FORECAST = 50;
/** An image has many objects. */
export const FEWEST_TO_FORECAST_OBJECTS = 20;
export const TOO_FEW_TO_FORECAST = `There are too few labels for a forecast. It needs ${FEWEST_TO_FORECAST} different labeled images in two or more classes, or ${FEWEST_TO_FORECAST_OBJECTS} with boxes or masks.`;

/** Shares. The range should hold the outcome nine times in ten. */
export const Estimate = z.object({ accuracy: z.number(), low: z.number(), high: z.number() });

/** The accuracy that a project goes by: on its images as they come, or where its classes are uneven, with classes equal. */
export const Measure = z.enum(['accuracy', 'balanced']);

/** A word gets a capital, and an abbreviation keeps its own. */
export function asTitle(metric: string): string {
  return metric.replace(/^[a-z](?=[a-z]+$)/, (letter) => letter.toUpperCase());
}

export function nameOfMeasure({ metric, measure }: { metric: string; measure: Measure }): string {
  return measure === 'balanced' ? `${metric} with classes equal` : metric;
}

export const SavedForecast = Estimate.extend({ measure: Measure });

/** The error falls as a power of the labels. In these counts, a burst is one image. */
export const LearningCurve = z.object({
  metric: z.string(),
  measure: Measure,
  /** What the evaluation gives. */
  now: Estimate,
  slope: z.number(),
  /** Its standard error as a share of it, if that is not the usual. */
  slopeDoubt: z.number().optional(),
  /** How many random labels a chosen one is worth, while the pool is large. */
  worth: z.number(),
  /** Today's labels, apart from those that a strategy chose. */
  unchosen: z.int(),
  chosen: z.int(),
  /** Out for labeling, and so counted before any new order. */
  awaited: z.int(),
  pool: z.int(),
});

export const ForecastRequest = withOneLimit(
  InProject.extend({
    ...Limit.shape,
    /** By default, what an image cost in the latest batch that had prices. */
    price: positiveAmount('price').optional(),
    /** Only `random` gives another forecast. */
    strategy: z.string().optional(),
  }),
);

/** With too few labels, the accuracies are null and `reason` says so. */
export const AccuracyForecast = z.object({
  images: z.int(),
  cost: z.string().nullable(),
  metric: z.string(),
  measure: Measure.nullable(),
  now: z.number().nullable(),
  accuracy: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  /** The size of order beyond which more spending stops helping. */
  enough: z.int().nullable(),
  reason: z.string().nullable(),
});

export type LearningCurve = z.infer<typeof LearningCurve>;
export type Measure = z.infer<typeof Measure>;
export type SavedForecast = z.infer<typeof SavedForecast>;
export type Estimate = z.infer<typeof Estimate>;
export type ForecastRequest = z.infer<typeof ForecastRequest>;
export type AccuracyForecast = z.infer<typeof AccuracyForecast>;

/** As a share of the slope. Some tasks have a floor of error, which the labels so far do not show. */
const SLOPE_DOUBT = 0.4;
const STANDARD_ERRORS = 2;
/** Spending has stopped helping once twice the labels would gain less. */
const GAIN_WORTH_HAVING = 0.01;
const SEARCH_GROWTH = 1.05;

/** The range reaches from a strategy that does no better than random to one that does twice as well as usual. */
export function estimateAfter(curve: LearningCurve, images: number, strategy: string | undefined): Estimate {
  const changeAt = (worth: number): number => curve.slope * Math.log(growthOf(curve, images, worth));
  const [worst, usual, best] = (strategy === 'random' ? [1, 1, 1] : [1, curve.worth, 2 * curve.worth]).map(
    changeAt,
  );
  const { accuracy, low, high } = curve.now;
  const [left, noise] = [Math.exp(usual), STANDARD_ERRORS * (curve.slopeDoubt ?? SLOPE_DOUBT) * usual];
  const error = (1 - accuracy) * left;
  // More labels also undo the luck of today's model, so the doubt about today shrinks less than the error does.
  const kept = Math.sqrt(left);
  const worse = Math.hypot((accuracy - low) * kept, error * Math.expm1(Math.hypot(noise, worst - usual)));
  const better = Math.hypot((high - accuracy) * kept, error * Math.expm1(-Math.hypot(noise, best - usual)));
  return { accuracy: 1 - error, low: Math.max(0, 1 - error - worse), high: Math.min(1, 1 - error + better) };
}

/** The smallest order after which twice the labels would gain less than a point. Null if that takes the whole pool. */
export function enoughImages(curve: LearningCurve, strategy: string | undefined): number | null {
  // A small test that happens to find no mistake is no reason to stop, so this starts from the middle of the interval.
  const cautious = { ...curve, now: { ...curve.now, accuracy: (curve.now.low + curve.now.high) / 2 } };
  const accuracyAt = (images: number): number => estimateAfter(cautious, images, strategy).accuracy;
  const labels = curve.unchosen + curve.chosen + curve.awaited;
  for (let images = 0; images < curve.pool; images = Math.ceil(images * SEARCH_GROWTH + 1))
    if (accuracyAt(labels + 2 * images) - accuracyAt(images) < GAIN_WORTH_HAVING) return images;
  return null;
}

/** The factor by which the labels grow, counted in random ones. However well chosen, they never outdo the whole pool. */
function growthOf(curve: LearningCurve, images: number, worth: number): number {
  const { unchosen, chosen, awaited, pool } = curve;
  const offered = chosen + awaited + pool;
  const untapped = (left: number): number => (left === 0 ? 0 : offered * (left / offered) ** curve.worth);
  const after = untapped(pool) * (images < pool ? 1 - images / pool : 0) ** worth;
  return (unchosen + offered - after) / (unchosen + offered - untapped(awaited + pool));
}

export function describeEnough(enough: number | null): string {
  if (enough === null) return 'More spending should help until the pool runs out.';
  const beyond =
    enough === 0
      ? 'has stopped helping'
      : `stops helping beyond about ${Number(enough.toPrecision(2)).toLocaleString('en')} images`;
  return `More spending ${beyond}: twice the labels would gain less than a point.`;
}
