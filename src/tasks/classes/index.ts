import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { formats } from './formats';
import { rules } from './rules';

export const classesTask: Task = {
  ...TASK_TRAITS.classes,
  ...rules,
  formats,
};
