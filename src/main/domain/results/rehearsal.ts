// How strategies fare against random picks, on labels that are known already.
import { z } from 'zod';
import { count, number } from '../values/words';

/** In points of accuracy over random. `low` and `high` hold for all strategies together, at 95%. */
const Gain = z.object({
  gain: z.number(),
  low: z.number(),
  high: z.number(),
  verdict: z.enum(['better', 'tie', 'worse']),
});
export type Gain = z.infer<typeof Gain>;

export const Rehearsal = z.object({
  strategies: z.array(
    z.object({
      name: z.string(),
      ...Gain.shape,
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
