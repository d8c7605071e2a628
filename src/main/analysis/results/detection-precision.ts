import { greatest, group, rollup, sort } from 'd3-array';
import { overlapOf, SAME_OBJECT, type Box } from '../../domain/labels/box';
import type { ScoredBox } from '../../domain/labels/prediction';
import { averagePrecision } from './average-precision';

/** Each true class's average precision. The surest box goes first, and takes the object that it overlaps most. */
export function detectionPrecisions(
  images: { truth: Box[]; found: ScoredBox[] }[],
): Map<string, number | null> {
  const matched = new Set<Box>();
  const judged = images.flatMap(({ truth, found }) =>
    sort(found, ({ score }) => -score).map((box) => {
      const open = truth.filter(
        (object) =>
          object.class === box.class && !matched.has(object) && overlapOf(box, object) >= SAME_OBJECT,
      );
      const object = greatest(open, (one) => overlapOf(box, one));
      if (object) matched.add(object);
      return { ...box, isRight: object !== undefined };
    }),
  );
  const byClass = group(judged, (box) => box.class);
  return rollup(
    images.flatMap(({ truth }) => truth),
    (objects) => {
      const own = byClass.get(objects[0].class) ?? [];
      const missed = objects.filter((object) => !matched.has(object)).length;
      return averagePrecision(
        Float32Array.from(own, ({ score }) => score),
        (row) => own[row].isRight,
        missed,
      );
    },
    (object) => object.class,
  );
}
