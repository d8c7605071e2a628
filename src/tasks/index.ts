import type { TaskName } from '../main/domain/labels/task';
import type { Database } from '../main/store/database';
import { taskName } from '../main/store/settings';
import { boxesTask } from './boxes';
import { classesTask } from './classes';
import { masksTask } from './masks';
import { tagsTask } from './tags';
import type { Task } from './task';

/** In the order in which they are offered. The first is taken where a file of labels shows no other. */
const ALL = [classesTask, tagsTask, boxesTask, masksTask];

export const TASKS: Record<TaskName, Task> = Object.fromEntries(ALL.map((task) => [task.name, task]));
export const TASK_NAMES = Object.keys(TASKS);

export function taskOf(db: Database): Task {
  return TASKS[taskName(db)];
}
