import type { ExtractorChoice } from '../main/features/choice';
import type { TaskFormats } from '../main/formats/task-formats';
import type { TaskLearning } from './learning';
import type { TaskRules } from './rules';

/** All that differs between kinds of labels. Nothing outside this folder asks which task it has. */
export interface Task extends TaskRules, TaskLearning {
  formats: TaskFormats;
  /** The features that it wants in place of the chosen ones, and why a pool that lacks them is read again. */
  features?: { inPlaceOf(choice: ExtractorChoice): ExtractorChoice; why: string };
}
