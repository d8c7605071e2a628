import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { formats } from './formats';
import { rules } from './rules';

export const boxesTask: Task = {
  ...TASK_TRAITS.boxes,
  ...rules,
  formats,
  learner: async () => (await import('./learning')).learner,
};
