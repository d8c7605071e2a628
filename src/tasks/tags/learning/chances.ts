// Platt scaling (Platt 1999), for each tag apart.
import { range } from 'd3-array';
import { perRow, type Matrix } from '../../../main/compute/matrix';
import type { Targets } from '../../../main/learning/examples/examples';

/** A tag's log odds are its score times its slope, plus its intercept. */
export type Scaling = Record<'slopes' | 'intercepts', Float32Array>;

/** What a tag with few labels keeps to: a slope on its standardised score, and the odds of its share. */
const USUAL_SLOPE = 2;
const PRIOR_WEIGHT = { slope: 0.5, intercept: 0.3 };
const NEWTON_STEPS = 20;

/** `scores` were left out. */
export function fitScaling(scores: Matrix, targets: Targets): Scaling {
  const fits = range(scores.columns).map((tag) =>
    fitTag(
      perRow(scores, (row) => row[tag]),
      targets.map((own) => Number(own.includes(tag))),
    ),
  );
  return {
    slopes: Float32Array.from(fits, ({ slope }) => slope),
    intercepts: Float32Array.from(fits, ({ intercept }) => intercept),
  };
}

/** Of one row's scores, or of several rows'. */
export function chancesBy({ slopes, intercepts }: Scaling, scores: Float32Array): Float32Array {
  return scores.map((score, cell) =>
    logistic(slopes[cell % slopes.length] * score + intercepts[cell % slopes.length]),
  );
}

const logistic = (logit: number): number => 1 / (1 + Math.exp(-logit));

function fitTag(scores: Float32Array, truths: number[]): Record<'slope' | 'intercept', number> {
  const share = (truths.filter(Boolean).length + 0.5) / (truths.length + 1);
  const [unit, usualIntercept] = [Math.sqrt(share * (1 - share)), Math.log(share / (1 - share))];
  const inputs = scores.map((score) => (score - share) / unit);
  const bounded = (step: number): number => Math.max(-1, Math.min(1, step));
  let [slope, intercept] = [USUAL_SLOPE, usualIntercept];
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const pull = {
      slope: PRIOR_WEIGHT.slope * (slope - USUAL_SLOPE),
      intercept: PRIOR_WEIGHT.intercept * (intercept - usualIntercept),
    };
    const bend = { ...PRIOR_WEIGHT, both: 0 };
    inputs.forEach((input, row) => {
      const chance = logistic(slope * input + intercept);
      const [error, variance] = [chance - truths[row], chance * (1 - chance)];
      pull.slope += error * input;
      pull.intercept += error;
      bend.slope += variance * input ** 2;
      bend.both += variance * input;
      bend.intercept += variance;
    });
    const determinant = bend.slope * bend.intercept - bend.both ** 2;
    slope = Math.max(
      0,
      slope - bounded((bend.intercept * pull.slope - bend.both * pull.intercept) / determinant),
    );
    intercept -= bounded((bend.slope * pull.intercept - bend.both * pull.slope) / determinant);
  }
  return { slope: slope / unit, intercept: intercept - (slope * share) / unit };
}
