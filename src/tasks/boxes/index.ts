import { cross, sort, sum } from 'd3-array';
import { countBy } from '../../main/common/collections/count-by';
import { overlapOf, SAME_OBJECT, type Box } from '../../main/domain/labels/box';
import type { Label } from '../../main/domain/labels/label';
import { doubtAt, LEAST_BOX_SCORE } from '../../main/domain/labels/prediction';
import { NOTHING_HERE, TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { agreementOf, byMajority } from '../voting';

/** A hundredth of a pixel in 10,000. */
const DECIMALS = 6;
/** Careful people still differ on one box in five of a crowded image. */
const PASS_MARK = 0.8;

function labelOf(boxes: Box[]): Label {
  const rounded = (value: number): number => Number(value.toFixed(DECIMALS));
  const plain = boxes.map((box) => ({
    class: box.class,
    x: rounded(box.x),
    y: rounded(box.y),
    width: rounded(box.width),
    height: rounded(box.height),
    polygons: box.polygons?.map((polygon) => polygon.map(rounded)),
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

const boxesIn = (label: Label): Box[] => JSON.parse(label) as Box[];

/** Boxes of one class are paired off, those that overlap most first. */
function agreement(one: Label, other: Label): number {
  const [own, others] = [one, other].map(boxesIn);
  const pairs = cross(own, others, (a, b) => ({ a, b, overlap: a.class === b.class ? overlapOf(a, b) : 0 }));
  const paired = new Set<Box>();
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
  votesOf: ({ boxes }) => [labelOf(boxes)],
  withClasses: (label, replace) =>
    labelOf(boxesIn(label).map((box) => ({ ...box, class: replace(box.class) }))),
  agreement,
  merge: (votes) => byMajority(votes, (one, other) => agreement(one, other) === 1),

  contentsOf(label) {
    const boxes = boxesIn(label);
    return { classes: [...new Set(boxes.map((box) => box.class))].sort(), boxes };
  },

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

  predicted: ({ boxes }) => (boxes ? labelOf(boxes.filter(({ score }) => score >= LEAST_BOX_SCORE)) : null),

  doubtOf({ scores, boxes }) {
    const chances = boxes?.map(({ score }) => score) ?? scores.map(([, chance]) => chance);
    return sum(chances, (chance) => chance * doubtAt(chance)) / (sum(chances) || 1);
  },
};
