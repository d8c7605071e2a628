import { intersection, max, mean } from 'd3-array';
import { countBy } from '../../main/common/collections/count-by';
import { canonical, type Label } from '../../main/domain/labels/label';
import { doubtAt, LEAST_BOX_SCORE } from '../../main/domain/labels/prediction';
import { CLASS_FOLDER_WORDS } from '../class-folders';
import type { TaskRules } from '../rules';
import { agreementOf, byMajority } from '../voting';

const labelOf = (tags: string[]): Label => canonical({ tags, objects: [] });
const agreement = (one: Label, other: Label): number =>
  agreementOf(intersection(one.tags, other.tags).size, one.tags.length, other.tags.length);

/** A label has any number of tags, or none. */
export const rules: TaskRules = {
  name: 'tags',
  title: 'Any number of tags',
  priceKinds: ['flat', 'table', 'hourly'],
  words: CLASS_FOLDER_WORDS,
  survives: ['resaved', 'turned'],
  narrow: ({ tags, objects }) => (tags.length === 0 && objects.length > 0 ? [] : [labelOf(tags)]),
  lossOf: ({ objects }) =>
    objects.length > 0 ? "This project's labels are tags, and have no boxes." : undefined,
  unitesRows: true,
  agreement,
  sameFrom: 1,
  passMark: 1,
  partialCredit: mean,

  /** Each tag is voted on by itself. */
  merge(votes) {
    const backing = [
      ...countBy(
        votes.flatMap(({ tags }) => tags),
        String,
      ),
    ];
    const isTie = backing.some(([, count]) => 2 * count === votes.length);
    const carried = backing.flatMap(([tag, count]) => (2 * count > votes.length ? tag : []));
    return { label: isTie ? null : labelOf(carried), counts: byMajority(votes, agreement).counts };
  },

  countObjects: () => null,
  describeReading: () => ({ readAs: 'as tags' }),
  predicted: ({ scores, objects }) =>
    scores.length > 0 || objects
      ? labelOf(scores.flatMap(([tag, chance]) => (chance >= (objects ? LEAST_BOX_SCORE : 0.5) ? tag : [])))
      : null,
  doubtOf: ({ scores }) => max(scores, ([, chance]) => doubtAt(chance)) ?? 0,
};
