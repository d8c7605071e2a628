import { coarsened, edgesOn } from '../../main/domain/labels/coverings';
import { areaOf } from '../../main/domain/labels/run-lengths';
import { findingRegions } from '../../main/features/choice';
import type { Task } from '../task';
import { formats } from './formats';
import { COMPARED_SIDE } from './overlaps';
import { rules } from './rules';

/** An outline needs more patches than a box does. */
const PATCHES_ACROSS = 4;
const MEASURED_SIDE = 200;

export const masksTask: Task = {
  ...rules,
  formats,
  features: {
    inPlaceOf: findingRegions,
    why: 'Masks are chosen by the regions of each image, so the pool is read once more to find those.',
  },
  objects: {
    metric: 'mIoU',
    learnedShape: (shape) => coarsened(shape, COMPARED_SIDE),
    sideToSee: (object) =>
      (PATCHES_ACROSS * MEASURED_SIDE) /
      Math.sqrt(areaOf(edgesOn([MEASURED_SIDE, MEASURED_SIDE], object)) + 1),
    headFor: async () => (await import('./learning/segmenter')).segmenterFor,
  },
  learner: async () => (await import('./learning')).learner,
};
