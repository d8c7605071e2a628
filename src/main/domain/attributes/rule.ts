/* Lasting rules about what must not go to a vendor. */

import { z } from 'zod';
import { count, number } from '../values/words';

/** What the rules say of an item. The larger prevails, and all but the first stay home. */
export const CLEARANCES = { cleared: 0, unjudged: 1, forbidden: 2 } as const;

export const Withheld = z.object({
  /** All that stay home. */
  images: z.int(),
  /** Those of them that do so only because a rule cannot be judged. */
  unjudged: z.int(),
});

/** Its counts are of all the project's images, the labeled and pending ones too. */
export const Rule = Withheld.extend({ condition: z.string() });

export type Withheld = z.infer<typeof Withheld>;
export type Rule = z.infer<typeof Rule>;

export function countSendable({ pool, withheld }: { pool: number; withheld: Withheld }): number {
  return pool - withheld.images;
}

export function describeReach({ images, unjudged }: Rule): string {
  return `keeps ${count(images, 'image')} home${unjudged > 0 ? `, and cannot be judged for ${number(unjudged)} of them` : ''}`;
}
