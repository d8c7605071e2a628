import type { TaskTraits } from '../main/domain/labels/task';
import type { TaskFormats } from '../main/formats/task-formats';
import type { TaskLearning } from './learning';
import type { TaskRules } from './rules';

/** All that differs between kinds of labels. Nothing outside this folder asks which task it has. */
export interface Task extends TaskRules, TaskLearning, TaskTraits {
  formats: TaskFormats;
}
