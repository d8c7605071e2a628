import { countSendable, type Status } from '../../main/api/contract';
import { count, images, number } from '../format';

/** Where the pool stands, and what to do next. */
export function describePool(status: Status): string {
  const { pool, copies, labeled, withheld } = status;
  const aboutCopies =
    copies > 0
      ? ` Another ${count(copies, 'is a copy of a labeled or pending image', 'are copies of labeled or pending images')}.`
      : '';
  if (pool === 0) return `No image is left to be labeled.${aboutCopies}`;
  const guide =
    labeled > 0
      ? `Your ${count(labeled, 'label')} will guide the choice.`
      : 'Add any labels that you have, or select a first batch without.';
  const aboutRules = withheld.images > 0 ? `, and the rules keep ${number(withheld.images)} home` : '';
  return `${images(countSendable(status))} could be sent for labeling${aboutRules}.${aboutCopies} ${guide}`;
}
