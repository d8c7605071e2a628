import type { TaskName } from '../domain/task';
import type { Database } from '../store/database';
import { taskName } from '../store/settings';
import { boxesTask } from './boxes';
import { classesTask } from './classes';
import { tagsTask } from './tags';
import type { Task } from './task';

export const TASKS: Record<TaskName, Task> = { classes: classesTask, tags: tagsTask, boxes: boxesTask };

export function taskOf(db: Database): Task {
  return TASKS[taskName(db)];
}
