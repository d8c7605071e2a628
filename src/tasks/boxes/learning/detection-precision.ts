import { greatest, group, rollup, sort } from 'd3-array';
import { averagePrecision } from '../../../main/analysis/results/average-precision';
import type { LabeledObject } from '../../../main/domain/labels/box';
import type { ScoredObject } from '../../../main/domain/labels/prediction';
import { matchFinder } from '../matches';

/** Each true class's average precision. The surest box goes first, and takes the object that it overlaps most. */
export function detectionPrecisions(
  images: { truth: LabeledObject[]; found: ScoredObject[] }[],
): Map<string, number | null> {
  const judged = images.flatMap(({ truth, found }) => {
    const [matchesOf, matched] = [matchFinder(truth), new Set<number>()];
    return sort(found, ({ score }) => -score).map((guess) => {
      const open = matchesOf(guess).filter(({ place }) => !matched.has(place));
      const best = greatest(open, ({ overlap }) => overlap);
      if (best) matched.add(best.place);
      return { class: guess.class, score: guess.score, isRight: best !== undefined };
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
