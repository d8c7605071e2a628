// How many boxes a batch will have, which decides its cost and is not known until it is labeled.
import { z } from 'zod';
import { boxUnits, moneyFor, type Pricing } from './pricing';

/** For one image. */
export interface BoxEstimate {
  expected: number;
  /** Standard deviations: of its own luck, and of the error that it shares with every other image. */
  spread: number;
  bias: number;
}

/** For a batch. The truth should lie within it nine times in ten. */
export const BoxRange = z.object({ low: z.int(), expected: z.int(), high: z.int() });
export const CostRange = z.object({ low: z.string(), high: z.string(), boxes: BoxRange });
export type BoxRange = z.infer<typeof BoxRange>;
export type CostRange = z.infer<typeof CostRange>;

const STANDARD_ERRORS = 1.5;

/** For each head of a lineup. */
export function runningBoxes(estimates: BoxEstimate[]): BoxRange[] {
  let [expected, variance, bias, high] = [0, 0, 0, 0];
  return estimates.map((own) => {
    expected += own.expected;
    variance += own.spread ** 2;
    bias += own.bias;
    const factor = 1 + (STANDARD_ERRORS * Math.sqrt(variance + bias ** 2)) / (expected || 1);
    high = Math.max(high, Math.ceil(expected * factor));
    return { low: Math.floor(expected / factor), expected: Math.round(expected), high };
  });
}

export function costRangeOf({
  pricing,
  size,
  boxes,
}: {
  pricing: Pricing | null;
  size: number;
  boxes?: BoxRange | null;
}): CostRange | null {
  if (pricing?.kind !== 'boxes' || !boxes) return null;
  const [low, high] = [boxes.low, boxes.high].map((count) =>
    moneyFor(pricing, boxUnits(pricing, size, count)),
  );
  return { low, high, boxes };
}
