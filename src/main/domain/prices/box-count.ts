// How many boxes a batch will have, which decides its cost and is not known until it is labeled.
import { z } from 'zod';
import { boxUnits, moneyFor, type Pricing } from './pricing';

/** For one image. */
export interface BoxEstimate {
  expected: number;
  /** The same, if coverage of regions has chosen it. */
  ifSelected: number;
  /** Standard deviations, as shares of the count: of its own luck, and of the error that it shares with every other image. */
  spread: number;
  bias: number;
}

/** For a batch. The truth passes its top about one time in a hundred. */
export const BoxRange = z.object({ low: z.int(), expected: z.int(), high: z.int() });
export const CostRange = z.object({ low: z.string(), high: z.string(), boxes: BoxRange });
export type BoxRange = z.infer<typeof BoxRange>;
export type CostRange = z.infer<typeof CostRange>;

/** Money that is left over can be spent on the next order, and an overrun cannot be taken back. Counts have a long tail. */
const STANDARD_ERRORS = { below: 1.6, above: 3 };

/** For each prefix of a lineup. */
export function runningBoxes(estimates: BoxEstimate[], isSelected: (place: number) => boolean): BoxRange[] {
  let [expected, variance, bias, low, high] = [0, 0, 0, 0, 0];
  return estimates.map((own, place) => {
    const boxes = isSelected(place) ? own.ifSelected : own.expected;
    expected += boxes;
    variance += (boxes * own.spread) ** 2;
    bias += boxes * own.bias;
    const doubt = Math.sqrt(variance + bias ** 2) / (expected || 1);
    high = Math.max(high, Math.ceil(expected * (1 + STANDARD_ERRORS.above * doubt)));
    low = Math.max(low, Math.floor(expected / (1 + STANDARD_ERRORS.below * doubt)));
    return { low, expected: Math.round(expected), high };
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
  if (pricing?.kind !== 'boxes' || pricing.untilSpent || !boxes) return null;
  const [low, high] = [boxes.low, boxes.high].map((count) =>
    moneyFor(pricing, boxUnits(pricing, size, count)),
  );
  return { low, high, boxes };
}
