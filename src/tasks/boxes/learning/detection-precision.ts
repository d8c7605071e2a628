import { greatest, group, rollup, sort } from 'd3-array';
import { averagePrecision } from '../../../main/analysis/results/average-precision';
import {
  intersectionOf,
  SAME_OBJECT,
  withoutCrowds,
  type LabeledObject,
} from '../../../main/domain/labels/box';
import type { ScoredObject } from '../../../main/domain/labels/prediction';
import { matchFinder } from '../matches';

/**
 * Each true class's average precision. The surest box goes first, and takes the object that it overlaps most. As in COCO's
 * own scoring, a crowd need not be found, and a box within one is neither right nor wrong.
 */
export function detectionPrecisions(
  images: { truth: LabeledObject[]; found: ScoredObject[] }[],
): Map<string, number | null> {
  const judged = images.flatMap(({ truth, found }) => {
    const [matchesOf, matched] = [matchFinder(withoutCrowds(truth)), new Set<number>()];
    const crowds = truth.filter(({ crowd }) => crowd);
    return sort(found, ({ score }) => -score).flatMap((guess) => {
      const open = matchesOf(guess).filter(({ place }) => !matched.has(place));
      const best = greatest(open, ({ overlap }) => overlap);
      if (best) matched.add(best.place);
      else if (crowds.some((crowd) => isWithin(guess, crowd))) return [];
      return { class: guess.class, score: guess.score, isRight: best !== undefined };
    });
  });
  const byClass = group(judged, (guess) => guess.class);
  return rollup(
    images.flatMap(({ truth }) => withoutCrowds(truth)),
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

function isWithin({ class: name, box }: LabeledObject, crowd: LabeledObject): boolean {
  return name === crowd.class && intersectionOf(box, crowd.box) >= SAME_OBJECT * box.width * box.height;
}
