import type { TaskTraits } from '../main/domain/labels/task';
import type { TaskFormats } from '../main/formats/task-formats';
import type { TaskRules } from './rules';

/** All that differs between kinds of labels. Nothing outside this folder asks which task it has. */
export interface Task extends TaskRules, TaskTraits {
  formats: TaskFormats;
  /** If no model of ours can give its labels. */
  whyNoModel?: string;
}
