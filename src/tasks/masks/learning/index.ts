import { learner as ofBoxes } from '../../boxes/learning';
import { coverObjects } from '../../boxes/learning/cover';
import type { TaskLearner } from '../../learning';
import { doubtBoosts } from './doubt-boosts';

/** Boxes go without the doubt, since a detector's leads to images that teach it less. */
export const learner: TaskLearner = {
  ...ofBoxes,
  coverParts: (selection) => coverObjects(selection, doubtBoosts),
};
