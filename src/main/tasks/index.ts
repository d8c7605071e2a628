import type { Database } from '../store/database';
import { taskName } from '../store/settings';
import { classesTask } from './classes';
import type { Task } from './task';

const TASKS: Record<string, Task> = { classes: classesTask };

export function taskOf(db: Database): Task {
  return TASKS[taskName(db)];
}
