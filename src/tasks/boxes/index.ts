import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { rules } from './rules';

export const boxesTask: Task = {
  ...TASK_TRAITS.boxes,
  ...rules,
  request: 'draw a tight box around every object of these classes',
};
