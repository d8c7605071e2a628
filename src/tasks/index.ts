import type { TaskName } from '../main/domain/labels/task';
import type { Database } from '../main/store/database';
import { taskName } from '../main/store/settings';
import { boxesTask } from './boxes';
import { classesTask } from './classes';
import { tagsTask } from './tags';
import type { Task } from './task';

export const TASKS: Record<TaskName, Task> = { classes: classesTask, tags: tagsTask, boxes: boxesTask };

export function taskOf(db: Database): Task {
  return TASKS[taskName(db)];
}
