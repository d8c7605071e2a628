import { greatest } from 'd3-array';
import { intersectionOf, overlapOf, SAME_OBJECT, withoutCrowds } from '../../../../main/domain/labels/box';
import type { Label } from '../../../../main/domain/labels/label';
import type { ObjectFault } from '../../../../main/domain/labels/object-faults';
import type { ScoredObject } from '../../../../main/domain/labels/prediction';
import type { Trial } from '../../../../main/learning/patches/object-head';
import { trackRecord } from './track-record';

const WORTH_TELLING = 0.2;
/** Boxes that overlap less are of different objects. */
const TOUCHING = 0.15;

export function boxFaults(trials: Trial[]): ObjectFault[][] {
  const chanceOf = trackRecord(trials);
  return trials.map(({ truth, found }) =>
    faultsIn(
      truth,
      found.objects.map((object) => ({ ...object, score: chanceOf(object) })),
    ),
  );
}

/** Each of the model's boxes that the label does not bear out. */
function faultsIn({ objects }: Label, found: ScoredObject[]): ObjectFault[] {
  const [labeled, crowds] = [withoutCrowds(objects), objects.filter(({ crowd }) => crowd)];
  const sure = found.filter(({ score }) => score >= WORTH_TELLING);
  return sure.flatMap(({ class: name, box, score }): ObjectFault | [] => {
    const about = { box, found: name, sureness: score };
    const overlapping = labeled.filter((object) => overlapOf(object.box, box) >= SAME_OBJECT);
    if (overlapping.some((object) => object.class === name)) return [];
    // Its chance is that of both place and class, and the label has borne the place out.
    if (overlapping.length > 0)
      return { ...about, kind: 'wrongClasses', labeled: overlapping[0].class, sureness: Math.sqrt(score) };
    const nearest = greatest(labeled, (object) => overlapOf(object.box, box));
    const isBorneOut = sure.some((other) => nearest && overlapOf(other.box, nearest.box) >= SAME_OBJECT);
    if (nearest && !isBorneOut && overlapOf(nearest.box, box) >= TOUCHING)
      return nearest.class === name ? { ...about, kind: 'looseObjects', box: nearest.box } : [];
    // It may be a part of something that is labeled whole.
    const wholes = [...crowds, ...labeled.filter((object) => object.class === name)];
    const isWithin = wholes.some(
      (whole) => intersectionOf(whole.box, box) >= SAME_OBJECT * box.width * box.height,
    );
    return isWithin ? [] : { ...about, kind: 'missingObjects' };
  });
}
