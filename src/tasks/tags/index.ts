import { TASK_TRAITS } from '../../main/domain/labels/task';
import type { Task } from '../task';
import { rules } from './rules';

export const tagsTask: Task = {
  ...TASK_TRAITS.tags,
  ...rules,
  request: 'give each image every tag that fits it',
};
