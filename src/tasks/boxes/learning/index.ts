import type { TaskLearner } from '../../learning';
import { learner as ofTags } from '../../tags/learning';
import { assessBoxes } from './assess';
import { coverObjects } from './cover';
import { estimateBoxes } from './estimate-boxes';

/** Where it goes by whole images, an image's tags are the classes of its boxes. */
export const learner: TaskLearner = {
  ...ofTags,
  coverParts: coverObjects,
  estimateBoxes,
  assess: assessBoxes,
};
