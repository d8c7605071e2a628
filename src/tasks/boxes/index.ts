import { findingRegions } from '../../main/features/choice';
import type { Task } from '../task';
import { formats } from './formats';
import { rules } from './rules';

export const boxesTask: Task = {
  ...rules,
  formats,
  features: {
    inPlaceOf: findingRegions,
    why: 'Boxes are chosen by the regions of each image, so the pool is read once more to find those.',
  },
  learner: async () => (await import('./learning')).learner,
};
