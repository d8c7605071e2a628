import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { formats } from './formats';
import { metric } from './metric';
import { rules } from './rules';

export const classesTask: Task = {
  ...TASK_TRAITS.classes,
  ...rules,
  formats,
  metric,
  learner: async () => (await import('./learning')).learner,
};
