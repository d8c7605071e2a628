// How many random labels a batch is worth: the measure that users pay in.
import { mean, rollups, sort } from 'd3-array';
import { randomPicksFor } from '../../src/main/analysis/rehearsal/worth';
import { curvesOf } from './gains';
import { baselinesFor, type Comparison } from './plan';
import type { Method } from './trial';

/** With the usual random batches, these trace random's curve up to the whole pool. */
export const MORE_RANDOM: Method[] = [
  { strategy: 'random', budgets: [50, 700, 1100, 2500] },
  { strategy: 'random', repeat: 1, budgets: [50, 700, 1100] },
];

function meanCurve(comparison: Comparison, methods: Method[]): [budget: number, accuracy: number][] {
  const points = methods.flatMap((method) => curvesOf(comparison, method).flat());
  return sort(
    rollups(
      points,
      (own) => mean(own, ({ classes }) => classes) ?? NaN,
      ({ budget }) => budget,
    ),
    ([budget]) => budget,
  );
}

/**
 * As a multiple of its size, in the mean over budgets. A batch that beats the whole pool counts as worth just
 * that, and then the figure `isFloor`.
 */
export function worthOf(comparison: Comparison, method: Method): { times: number; isFloor: boolean } {
  const random = meanCurve(comparison, [...baselinesFor(comparison.target), ...MORE_RANDOM]);
  const batches = meanCurve(comparison, [method]).map(([budget, accuracy]) => {
    const { size, isFloor } = randomPicksFor(random, accuracy);
    return { times: size / budget, isFloor };
  });
  return {
    times: mean(batches, ({ times }) => times) ?? NaN,
    isFloor: batches.some(({ isFloor }) => isFloor),
  };
}
