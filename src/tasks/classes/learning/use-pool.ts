// Smoothing over the pool and learning from guesses on it each help on some sets and harm on others. So each is tried,
// and left-out labels say whether it stays.
import { takeRows, type Matrix } from '../../../main/compute/matrix';
import { takeExamples } from '../../../main/learning/examples/examples';
import { leastSurprise } from '../../../main/learning/heads/calibration';
import { equalisingWeights, scoresWithoutGroup } from '../../../main/learning/heads/cross-validation';
import { MOST_LABELS_WITH_POOL } from '../../../main/learning/heads/head';
import type { Refine, Validated } from '../../../main/learning/heads/kernel-model';
import { pooledKernel } from '../../../main/learning/heads/pooled-kernel';
import { selfTrained } from './self-training';
import { leftOutLeads } from './thresholds';

/** Fewer cannot say whether it helps. */
const FEWEST_LABELS = 30;
const SMALLEST_POOL = 100;
/** Self-training nearly always gains, and a few wrong labels can make it seem to lose by this much. */
const LEEWAY = 1.15;
/** Self-training guesses anew for each label that is left out. This many chances take a few seconds. */
const MOST_CHANCES = 3e8;

export function learningFrom(sample: () => Promise<Matrix>): Refine {
  return async (plain, checked, fitted) => {
    if (fitted.length < FEWEST_LABELS || fitted.length > MOST_LABELS_WITH_POOL) return plain;
    const [pool, weights] = [await sample(), equalisingWeights(checked.targets, checked.groups)];
    if (pool.rows < SMALLEST_POOL || !weights.some(Boolean)) return plain;

    async function judged(candidate: Validated) {
      const leads = takeRows(leftOutLeads(checked, candidate.scores, fitted), fitted);
      const classes = fitted.map((row) => checked.targets[row][0]);
      return {
        candidate,
        ...(await leastSurprise(
          leads,
          classes,
          Float32Array.from(fitted, (row) => weights[row]),
        )),
      };
    }
    const kernel = await pooledKernel(takeExamples(checked, fitted), pool);
    const smooth = await kernel.fitSmooth();
    const [without, smoothed] = [
      await judged(plain),
      await judged({ ...smooth, scores: await scoresWithoutGroup(smooth, checked, checked.groups, fitted) }),
    ];
    const first = smoothed.surprise < without.surprise ? smoothed : without;
    if (fitted.length * pool.rows * checked.classCount > MOST_CHANCES) return first.candidate;

    const second = await judged(
      await selfTrained(first.candidate, first.sharpness, { kernel, pool, checked, fitted }),
    );
    return (second.surprise < LEEWAY * first.surprise ? second : first).candidate;
  };
}
