import { findingRegions } from '../../main/features/choice';
import type { Task } from '../task';
import { formats } from './formats';
import { rules } from './rules';

const PATCHES_ACROSS = 2.5;

export const boxesTask: Task = {
  ...rules,
  formats,
  features: {
    inPlaceOf: findingRegions,
    why: 'Boxes are chosen by the regions of each image, so the pool is read once more to find those.',
  },
  whenOutlined: 'masks',
  objects: {
    metric: 'AP50',
    learnedShape: ({ box }) => ({ box }),
    sideToSee: ({ box }) => PATCHES_ACROSS / Math.sqrt(box.width * box.height),
    headFor: async () => (await import('./learning/detector')).detectorFor,
  },
  learner: async () => (await import('./learning')).learner,
};
