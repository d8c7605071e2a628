import { greatest, group, range, sort, sum } from 'd3-array';
import {
  intersectionOf,
  SAME_OBJECT,
  withoutCrowds,
  type LabeledObject,
} from '../../../main/domain/labels/box';
import type { ScoredObject } from '../../../main/domain/labels/prediction';
import type { ObjectHead } from '../../../main/learning/patches/object-head';
import { matchFinder } from '../matches';

/** COCO reads the precision at each hundredth of the recall. */
const RECALLS = range(101).map((step) => step * 0.01);

/** Each true class's average precision at an overlap of a half, as COCO's own scoring has it. */
export const precisionScorer: ObjectHead['scorer'] = (images) => {
  const judged = images.flatMap(({ truth, found }, image) =>
    judge(truth.objects, found.objects).map((guess) => ({ ...guess, image })),
  );
  const guesses = group(
    sort(judged, ({ score }) => -score),
    (guess) => guess.class,
  );
  const objects = group(
    images.flatMap(({ truth }, image) =>
      withoutCrowds(truth.objects).map((object) => ({ ...object, image })),
    ),
    (object) => object.class,
  );
  return (weights) => {
    const precisions = new Map<string, number>();
    for (const [name, own] of objects) {
      const total = sum(own, ({ image }) => weights[image]);
      if (total > 0) precisions.set(name, averagePrecision(guesses.get(name) ?? [], weights, total));
    }
    return precisions;
  };
};

/** The surest box goes first, and takes the object that it overlaps most. One within a crowd is neither right nor wrong. */
function judge(truth: LabeledObject[], found: ScoredObject[]) {
  const [matchesOf, matched] = [matchFinder(withoutCrowds(truth)), new Set<number>()];
  const crowds = truth.filter(({ crowd }) => crowd);
  return sort(found, ({ score }) => -score).flatMap((guess) => {
    const open = matchesOf(guess).filter(({ place }) => !matched.has(place));
    const best = greatest(open, ({ overlap }) => overlap);
    if (best) matched.add(best.place);
    else if (crowds.some((crowd) => isWithin(guess, crowd))) return [];
    return { class: guess.class, score: guess.score, isRight: best !== undefined };
  });
}

/** At each recall, the best precision that reaches it. */
function averagePrecision(
  surest: { image: number; isRight: boolean }[],
  weights: number[],
  total: number,
): number {
  const points: { recall: number; precision: number }[] = [];
  let [given, right] = [0, 0];
  for (const { image, isRight } of surest) {
    given += weights[image];
    if (isRight && weights[image] > 0) {
      right += weights[image];
      points.push({ recall: right / total, precision: right / given });
    }
  }
  let [area, best] = [0, 0];
  for (const recall of RECALLS.toReversed()) {
    while ((points.at(-1)?.recall ?? -1) >= recall) best = Math.max(best, points.pop()?.precision ?? 0);
    area += best;
  }
  return area / RECALLS.length;
}

function isWithin({ class: name, box }: LabeledObject, crowd: LabeledObject): boolean {
  return name === crowd.class && intersectionOf(box, crowd.box) >= SAME_OBJECT * box.width * box.height;
}
