import type { TaskName } from '../main/domain/labels/task';
import type { ExtractorChoice } from '../main/features/choice';
import type { TaskFormats } from '../main/formats/task-formats';
import type { TaskLearning } from './learning';
import type { TaskRules } from './rules';

/** All that differs between kinds of labels. Nothing outside this folder asks which task it has. */
export type Task = TaskRules &
  TaskLearning & {
    formats: TaskFormats;
    /** The task that a project gets when its boxes are given masks. */
    whenOutlined?: TaskName;
    /** The features that it wants in place of the chosen ones, and why a pool that lacks them is read again. */
    features?: { inPlaceOf(choice: ExtractorChoice): ExtractorChoice; why: string };
  };
