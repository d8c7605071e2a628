import { intersection, max } from 'd3-array';
import { countBy } from '../../main/common/collections/count-by';
import type { LabelText } from '../../main/domain/labels/label';
import { doubtAt, LEAST_BOX_SCORE } from '../../main/domain/labels/prediction';
import { NOTHING_HERE, TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { agreementOf, byMajority } from '../voting';

const labelOf = (tags: string[]): LabelText => JSON.stringify([...new Set(tags)].sort());
const tagsIn = (label: LabelText): string[] => JSON.parse(label) as string[];

/** A label is a sorted list of tags, as JSON. */
export const tagsTask: Task = {
  ...TASK_TRAITS.tags,
  request: 'give each image every tag that fits it',
  unitesRows: true,
  passMark: 1,
  votesOf: ({ tags }) => [labelOf(tags)],
  contentsOf: (label) => ({ tags: tagsIn(label), objects: [] }),
  withClasses: (label, replace) => labelOf(tagsIn(label).map(replace)),
  describe: (label) => tagsIn(label).join('; ') || NOTHING_HERE,

  agreement(one, other) {
    const [own, others] = [one, other].map(tagsIn);
    return agreementOf(intersection(own, others).size, own.length, others.length);
  },

  /** Each tag is voted on by itself. */
  merge(votes) {
    const backing = [...countBy(votes.flatMap(tagsIn), String)];
    const isTie = backing.some(([, count]) => 2 * count === votes.length);
    const carried = backing.flatMap(([tag, count]) => (2 * count > votes.length ? tag : []));
    return { label: isTie ? null : labelOf(carried), counts: byMajority(votes).counts };
  },

  predicted: ({ scores, objects }) =>
    scores.length > 0 || objects
      ? labelOf(scores.flatMap(([tag, chance]) => (chance >= (objects ? LEAST_BOX_SCORE : 0.5) ? tag : [])))
      : null,
  doubtOf: ({ scores }) => max(scores, ([, chance]) => doubtAt(chance)) ?? 0,
};
