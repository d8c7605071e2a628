import { cross, sort, sum } from 'd3-array';
import { countBy } from '../../main/common/collections/count-by';
import { overlapOf, SAME_OBJECT, type Box, type LabeledObject } from '../../main/domain/labels/box';
import type { LabelText } from '../../main/domain/labels/label';
import { doubtAt, LEAST_BOX_SCORE } from '../../main/domain/labels/prediction';
import { NOTHING_HERE, TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { agreementOf, byMajority } from '../voting';

/** A hundredth of a pixel in 10,000. */
const DECIMALS = 6;
/** Careful people still differ on one box in five of a crowded image. */
const PASS_MARK = 0.8;

function labelOf(objects: LabeledObject[]): LabelText {
  const rounded = (value: number): number => Number(value.toFixed(DECIMALS));
  const plain = objects.map(({ box, ...object }) => ({
    class: object.class,
    x: rounded(box.x),
    y: rounded(box.y),
    width: rounded(box.width),
    height: rounded(box.height),
    polygons: object.outline?.map((polygon) => polygon.map(rounded)),
  }));
  return JSON.stringify(
    sort(
      plain,
      ({ y }) => y,
      ({ x }) => x,
      ({ width }) => width,
      ({ height }) => height,
      (box) => box.class,
    ),
  );
}

const boxesIn = (label: LabelText): LabeledObject[] =>
  (JSON.parse(label) as (Box & { class: string; polygons?: number[][] })[]).map(
    ({ class: name, polygons, ...box }) => ({ class: name, box, ...(polygons && { outline: polygons }) }),
  );

/** Boxes of one class are paired off, those that overlap most first. */
function agreement(one: LabelText, other: LabelText): number {
  const [own, others] = [one, other].map(boxesIn);
  const pairs = cross(own, others, (a, b) => ({
    a,
    b,
    overlap: a.class === b.class ? overlapOf(a.box, b.box) : 0,
  }));
  const paired = new Set<LabeledObject>();
  for (const { a, b } of sort(
    pairs.filter(({ overlap }) => overlap >= SAME_OBJECT),
    ({ overlap }) => -overlap,
  ))
    if (!paired.has(a) && !paired.has(b)) paired.add(a).add(b);
  return agreementOf(paired.size / 2, own.length, others.length);
}

/** A label is a list of boxes from the top down, as JSON. */
export const boxesTask: Task = {
  ...TASK_TRAITS.boxes,
  request: 'draw a tight box around every object of these classes',
  unitesRows: false,
  passMark: PASS_MARK,
  votesOf: ({ objects }) => [labelOf(objects)],
  withClasses: (label, replace) =>
    labelOf(boxesIn(label).map((box) => ({ ...box, class: replace(box.class) }))),
  agreement,
  merge: (votes) => byMajority(votes, (one, other) => agreement(one, other) === 1),

  contentsOf: (label) => ({ tags: [], objects: boxesIn(label) }),

  describe(label) {
    const counts = sort(
      countBy(boxesIn(label), (box) => box.class),
      ([, count]) => -count,
      ([name]) => name,
    );
    return (
      counts.map(([name, count]) => (count > 1 ? `${name} × ${count}` : name)).join(', ') || NOTHING_HERE
    );
  },

  predicted: ({ objects }) =>
    objects ? labelOf(objects.filter(({ score }) => score >= LEAST_BOX_SCORE)) : null,

  doubtOf({ scores, objects }) {
    const chances = objects?.map(({ score }) => score) ?? scores.map(([, chance]) => chance);
    return sum(chances, (chance) => chance * doubtAt(chance)) / (sum(chances) || 1);
  },
};
