import { mean, sum } from 'd3-array';
import { count } from '../../main/common/messages/words';
import { withoutCrowds, type LabeledObject } from '../../main/domain/labels/box';
import { canonical, type Label } from '../../main/domain/labels/label';
import { doubtAt, LEAST_BOX_SCORE } from '../../main/domain/labels/prediction';
import { NOTHING_HERE } from '../../main/domain/labels/task';
import type { TaskRules } from '../rules';
import { agreementOf, byMajority } from '../voting';
import { matchFinder } from './matches';

const labelOf = (objects: LabeledObject[]): Label => canonical({ tags: [], objects });

/** Boxes of one class are paired off, those that overlap most first. */
function agreement({ objects: own }: Label, { objects: others }: Label): number {
  if (own === others) return 1;
  const matchesOf = matchFinder(others);
  const pairs = own.flatMap((object, a) =>
    matchesOf(object).map(({ place: b, overlap }) => ({ a, b, overlap })),
  );
  const [ofOwn, ofOthers] = [new Set<number>(), new Set<number>()];
  for (const { a, b } of pairs.sort((one, other) => other.overlap - one.overlap)) {
    if (ofOwn.has(a) || ofOthers.has(b)) continue;
    ofOwn.add(a);
    ofOthers.add(b);
  }
  return agreementOf(ofOwn.size, own.length, others.length);
}

/** A label has any number of objects, or none. */
export const rules: TaskRules = {
  name: 'boxes',
  title: 'A box around each object',
  priceKinds: ['flat', 'table', 'hourly', 'boxes'],
  words: { unlabeledInFolder: 'No file here has its boxes.' },
  // After a turn they would lie beside their objects.
  survives: ['resaved'],
  narrow: ({ tags, objects }) => (objects.length === 0 && tags.length > 0 ? [] : [labelOf(objects)]),
  lossOf: ({ tags }) =>
    tags.length > 0
      ? `This project's labels are boxes. Draw them in the window, or give "${NOTHING_HERE}" for an image with none.`
      : undefined,
  unitesRows: false,
  agreement,
  sameFrom: 1,
  // Careful people still differ on one box in five of a crowded image.
  passMark: 0.8,
  partialCredit: mean,

  /** One annotator's box that the others missed may be the right one. */
  merge(votes) {
    const merged = byMajority(votes, agreement);
    return { ...merged, needsLook: merged.counts.length > 1 };
  },

  countObjects(labels) {
    const counts = new Map<string, number>();
    for (const { objects } of labels)
      for (const { class: name, crowd } of objects) if (!crowd) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  },
  describeReading(labels) {
    const boxes = sum(labels, ({ objects }) => withoutCrowds(objects).length);
    const crowds = sum(labels, ({ objects }) => objects.length) - boxes;
    return {
      readAs: `as ${count(boxes, 'box', 'boxes')}${crowds > 0 ? ` and ${count(crowds, 'crowd')}` : ''}`,
    };
  },
  predicted: ({ objects }) =>
    objects ? labelOf(objects.filter(({ score }) => score >= LEAST_BOX_SCORE)) : null,

  doubtOf({ scores, objects }) {
    const chances = objects?.map(({ score }) => score) ?? scores.map(([, chance]) => chance);
    return sum(chances, (chance) => chance * doubtAt(chance)) / (sum(chances) || 1);
  },
};
