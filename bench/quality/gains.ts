import { deviation, mean, range, transpose } from 'd3-array';
import { baselinesFor, type Comparison } from './plan';
import { recall } from './results';
import { curveKey, type Curve } from './runs';
import type { Score } from './targets';
import type { Method } from './trial';

export interface Estimate {
  mean: number;
  /** The standard error, over seeds. */
  error: number;
}

export function estimate(values: number[]): Estimate {
  return { mean: mean(values) ?? NaN, error: (deviation(values) ?? NaN) / Math.sqrt(values.length) };
}

export function curvesOf({ setting, seeds, target }: Comparison, method: Method): Curve[] {
  return range(seeds).map((seed) => {
    const curve = recall<Curve>(curveKey({ setting: { ...setting, seed }, method, target }));
    if (!curve)
      throw new Error(`${method.strategy} has not been run on ${setting.dataset}, ${setting.scenario}.`);
    return curve;
  });
}

/** Points over the random batches of the same seed: a row for each seed, with a gain for each budget. */
function gainsOf(comparison: Comparison, method: Method, score: keyof Score = 'classes'): number[][] {
  const baselines = baselinesFor(comparison.target).map((baseline) => curvesOf(comparison, baseline));
  return curvesOf(comparison, method).map((curve, seed) =>
    curve.map(
      (point, place) => point[score] - (mean(baselines, (curves) => curves[seed][place][score]) ?? NaN),
    ),
  );
}

export function meanGain(comparison: Comparison, method: Method, score?: keyof Score): Estimate {
  return estimate(gainsOf(comparison, method, score).map((gains) => mean(gains) ?? NaN));
}

/** How far one method is ahead of another, for each seed. */
export function leadsOf(comparison: Comparison, method: Method, other: Method): number[] {
  const [own, theirs] = [method, other].map((each) =>
    gainsOf(comparison, each).map((gains) => mean(gains) ?? NaN),
  );
  return own.map((gain, seed) => gain - theirs[seed]);
}

export function gainsByBudget(comparison: Comparison, method: Method): Estimate[] {
  return transpose<number>(gainsOf(comparison, method)).map(estimate);
}

export function signed(value: number, digits = 1): string {
  const text = Math.abs(value).toFixed(digits);
  return Number(text) === 0 ? text : `${value < 0 ? '−' : '+'}${text}`;
}

export function withError({ mean, error }: Estimate): string {
  return `${signed(mean, 2)} ± ${error.toFixed(2)}`;
}
