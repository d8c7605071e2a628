import { oc } from '@orpc/contract';
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { InProject, wholeNumber } from '../../domain/values/fields';
import { count, number } from '../../domain/values/words';

export const REHEARSED_BY_DEFAULT = ['auto', 'facility', 'margin'];

export const Rehearsal = z.object({
  /** In points of accuracy over random. `low` and `high` hold for all strategies together, at 95%. */
  strategies: z.array(
    z.object({
      name: z.string(),
      gain: z.number(),
      low: z.number(),
      high: z.number(),
      verdict: z.enum(['better', 'tie', 'worse']),
      /** The same in labels: how many more than `budget` random picks would need to do as well. */
      saved: z.object({ labels: z.int(), low: z.int(), high: z.int() }),
    }),
  ),
  /** In percent, with every class counting equally. */
  randomAccuracy: z.number(),
  repeats: z.int(),
  /** How many labels had each part in a repeat, and how many of the hidden were picked. */
  known: z.int(),
  hidden: z.int(),
  test: z.int(),
  budget: z.int(),
  /** The shares of the hidden images that were damaged, and made copies of others. */
  spoiled: z.object({ damaged: z.number(), copies: z.number() }).nullable(),
  caveat: z.string(),
});

export type Rehearsal = z.infer<typeof Rehearsal>;

export const VERDICT_WORDS = { better: 'better than random', tie: 'a tie', worse: 'worse than random' };

export function describeTrials({ repeats, known, hidden, test, budget, spoiled }: Rehearsal): string {
  const trials = `${repeats} times over: from ${count(known, 'label')}, pick ${number(budget)} of ${count(hidden, 'hidden image')}, and score on ${count(test, 'other')}, with every class counting equally.`;
  if (!spoiled) return trials;
  const [damaged, copies] = [spoiled.damaged, spoiled.copies].map((share) => Math.round(100 * share));
  return `${trials} Of the hidden images, ${damaged}% were damaged and ${copies}% were copies.`;
}

export const rehearseContract = {
  /** Null once the labels or the pool have changed. */
  lastRehearsal: oc.input(InProject).output(Rehearsal.nullable()),
  rehearse: job(Rehearsal).input(
    InProject.extend({
      strategies: z.array(z.string()).min(1, { error: 'Name a strategy to rehearse.' }).optional(),
      spoil: z.boolean().optional(),
      seed: wholeNumber('seed', 0).optional(),
    }),
  ),
};
