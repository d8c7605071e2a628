import { greatest, group, rollup, sort } from 'd3-array';
import { averagePrecision } from '../../../main/analysis/results/average-precision';
import { overlapOf, SAME_OBJECT, type LabeledObject } from '../../../main/domain/labels/box';
import type { ScoredObject } from '../../../main/domain/labels/prediction';

/** Each true class's average precision. The surest box goes first, and takes the object that it overlaps most. */
export function detectionPrecisions(
  images: { truth: LabeledObject[]; found: ScoredObject[] }[],
): Map<string, number | null> {
  const judged = images.flatMap(({ truth, found }) => {
    // Images with the same label share its objects.
    const matched = new Set<LabeledObject>();
    return sort(found, ({ score }) => -score).map((guess) => {
      const open = truth.filter(
        (object) =>
          object.class === guess.class &&
          !matched.has(object) &&
          overlapOf(guess.box, object.box) >= SAME_OBJECT,
      );
      const object = greatest(open, (one) => overlapOf(guess.box, one.box));
      if (object) matched.add(object);
      return { ...guess, isRight: object !== undefined };
    });
  });
  const byClass = group(judged, (guess) => guess.class);
  return rollup(
    images.flatMap(({ truth }) => truth),
    (objects) => {
      const own = byClass.get(objects[0].class) ?? [];
      const missed = objects.length - own.filter(({ isRight }) => isRight).length;
      return averagePrecision(
        Float32Array.from(own, ({ score }) => score),
        (row) => own[row].isRight,
        missed,
      );
    },
    (object) => object.class,
  );
}
