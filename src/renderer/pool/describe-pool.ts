import type { Status } from '../../main/api/contract';
import { count, images, number } from '../format';

/** Where the pool stands, and what to do next. */
export function describePool({ pool, copies, labeled, withheld }: Status): string {
  const aboutCopies =
    copies > 0
      ? ` Another ${number(copies)} ${copies === 1 ? 'is a copy of a labeled or pending image' : 'are copies of labeled or pending images'}.`
      : '';
  if (pool === 0) return `No image is left to be labeled.${aboutCopies}`;
  const guide =
    labeled > 0
      ? `Your ${count(labeled, 'label')} will guide the choice.`
      : 'Add any labels that you have, or select a first batch without.';
  const aboutRules = withheld.images > 0 ? `, and the rules keep ${number(withheld.images)} home` : '';
  return `${images(pool - withheld.images)} could be sent for labeling${aboutRules}.${aboutCopies} ${guide}`;
}
