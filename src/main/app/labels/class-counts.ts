import { countBy } from '../../common/collections/count-by';
import { byName } from '../../common/messages/words';
import { classesOf, type Summary } from '../../domain/labels/label';

/** How many of the labels have each class, by name. Most are shared by many images, and are looked into once. */
export function countClasses(labels: Summary[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [label, images] of countBy(labels, (one) => one))
    for (const name of classesOf(label)) counts.set(name, (counts.get(name) ?? 0) + images);
  return new Map([...counts].sort(([one], [other]) => byName(one, other)));
}
