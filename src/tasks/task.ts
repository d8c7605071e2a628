import type { TaskTraits } from '../main/domain/labels/task';
import type { TaskRules } from './rules';

/** All that differs between kinds of labels. Nothing outside this folder asks which task it has. */
export interface Task extends TaskRules, TaskTraits {
  /** What to ask of a vendor, to follow "Please". */
  request: string;
}
