import KDBush from 'kdbush';
import { overlapOf, SAME_OBJECT, type LabeledObject } from '../../main/domain/labels/box';

/** Far less than a label's last decimal, and far more than a sum's rounding. */
const SLACK = 1e-9;

/**
 * Finds those of `objects` that may be the same as another, in their order. A box that shares half of its area has
 * its middle in the shared part, so only the middles within the other are looked at, and a crowd costs no more for
 * each box than a few do.
 */
export function matchFinder(
  objects: LabeledObject[],
): (other: LabeledObject) => { place: number; overlap: number }[] {
  const middles = new KDBush(objects.length);
  for (const { box } of objects) middles.add(box.x + box.width / 2, box.y + box.height / 2);
  middles.finish();
  return ({ class: name, box }) =>
    middles
      .range(box.x - SLACK, box.y - SLACK, box.x + box.width + SLACK, box.y + box.height + SLACK)
      .filter((place) => objects[place].class === name && overlapOf(box, objects[place].box) >= SAME_OBJECT)
      .sort((a, b) => a - b)
      .map((place) => ({ place, overlap: overlapOf(box, objects[place].box) }));
}
