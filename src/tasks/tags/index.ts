import type { Task } from '../task';
import { formats } from './formats';
import { metric } from './metric';
import { rules } from './rules';

export const tagsTask: Task = {
  ...rules,
  formats,
  metric,
  learner: async () => (await import('./learning')).learner,
};
