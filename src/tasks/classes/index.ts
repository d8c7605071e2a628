import { doubtAt } from '../../main/domain/labels/prediction';
import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { byMajority } from '../voting';

/** A label is a class's name. */
export const classesTask: Task = {
  ...TASK_TRAITS.classes,
  request: 'give each image one class',
  unitesRows: false,
  passMark: 1,
  votesOf: ({ tags }) => [...new Set(tags)],
  contentsOf: (label) => ({ tags: [label], objects: [] }),
  withClasses: (label, replace) => replace(label),
  describe: (label) => label,
  agreement: (one, other) => Number(one === other),
  merge: (votes) => byMajority(votes),
  predicted: ({ scores }) => scores.at(0)?.[0] ?? null,

  doubtOf({ scores, objects }) {
    const [first = 0, second] = scores.map(([, chance]) => chance);
    return objects || second === undefined ? doubtAt(first) : 1 - (first - second);
  },
};
