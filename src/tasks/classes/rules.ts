import { count } from '../../main/common/messages/words';
import type { Label, Summary } from '../../main/domain/labels/label';
import { doubtAt } from '../../main/domain/labels/prediction';
import { CLASS_FOLDER_WORDS } from '../class-folders';
import type { TaskRules } from '../rules';
import { byMajority } from '../voting';

const labelOf = (name: string): Label => ({ tags: [name], objects: [] });
const agreement = (one: Summary, other: Summary): number => Number(one.tags[0] === other.tags[0]);

/** A label has just one tag. */
export const rules: TaskRules = {
  name: 'classes',
  title: 'One class for each image',
  priceKinds: ['flat', 'table', 'hourly'],
  words: CLASS_FOLDER_WORDS,
  survives: ['resaved', 'turned'],
  narrow: ({ tags }) => [...new Set(tags)].map(labelOf),
  lossOf: ({ tags, objects }) =>
    new Set(tags).size === 1 && objects.length === 0
      ? undefined
      : 'An image of this project has just one class.',
  unitesRows: false,
  agreement,
  sameFrom: 1,
  passMark: 1,
  partialCredit: () => undefined,
  merge: (votes) => byMajority(votes, agreement),
  countObjects: () => null,

  describeReading(labels) {
    if (labels.length < 2 || labels.some((label) => !agreement(label, labels[0]))) return {};
    return {
      warning: `All ${count(labels.length, 'label')} are "${labels[0].tags[0]}". Check that the right column or folder was read.`,
    };
  },

  predicted: ({ scores }) => (scores.length > 0 ? labelOf(scores[0][0]) : null),

  doubtOf({ scores, objects }) {
    const [first = 0, second] = scores.map(([, chance]) => chance);
    return objects || second === undefined ? doubtAt(first) : 1 - (first - second);
  },
};
