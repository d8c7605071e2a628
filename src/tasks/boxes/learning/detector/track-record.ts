// A detector's score is no chance: it is too sure of tiny boxes, and too shy of large ones.
import { mean, rollup } from 'd3-array';
import type { ScoredObject } from '../../../../main/domain/labels/prediction';
import type { Trial } from '../../../../main/learning/patches/object-head';
import { matchFinder } from '../../matches';

/** Boxes are alike within so many doublings of their area, and one step of their scores' log odds. */
const DOUBLINGS = 1.5;
/** A box's own score counts as much as so many others like it. */
const OWN_WEIGHT = 4;

function kindOf({ box, score }: ScoredObject): string {
  return [Math.log2(box.width * box.height) / DOUBLINGS, Math.log(score / (1 - score))]
    .map(Math.round)
    .join();
}

/** Gives a box's chance of being right, by how often the labels bear out those of its size and score. */
export function trackRecord(trials: Trial[]): (object: ScoredObject) => number {
  const outcomes = trials.flatMap(({ truth, found }) => {
    const matchesOf = matchFinder(truth.objects);
    return found.objects.map((object) => ({ kind: kindOf(object), isRight: matchesOf(object).length > 0 }));
  });
  const records = rollup(
    outcomes,
    (own) => ({ boxes: own.length, right: mean(own, ({ isRight }) => Number(isRight)) ?? 0 }),
    ({ kind }) => kind,
  );
  return (object) => {
    const { boxes = 0, right = 0 } = records.get(kindOf(object)) ?? {};
    return (boxes * right + OWN_WEIGHT * object.score) / (boxes + OWN_WEIGHT);
  };
}
