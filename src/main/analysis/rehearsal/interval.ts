import { mean, variance } from 'd3-array';
import jStat from 'jstat';
import type { Gain } from '../../domain/results/rehearsal';

const ERROR_RATE = 0.05;

/**
 * The mean of gains on overlapping resamples. They share labels, so more repeats soon stop adding certainty
 * (Nadeau, Bengio 2003). The error rate is split among the comparisons (Bonferroni).
 */
export function gainOf(gains: number[], correlation: number, comparisons: number): Gain {
  const gain = mean(gains) ?? 0;
  const error = Math.sqrt((variance(gains) ?? 0) * (1 / gains.length + correlation / (1 - correlation)));
  const reach = error * jStat.studentt.inv(1 - ERROR_RATE / comparisons / 2, gains.length - 1);
  const [low, high] = [gain - reach, gain + reach];
  return { gain, low, high, verdict: low > 0 ? 'better' : high < 0 ? 'worse' : 'tie' };
}
