import type { Progress } from '../common/work';
import type { TaskInput, TaskName } from '../workflow/tasks';

export type ToJob = { type: 'run'; name: TaskName; input: TaskInput<TaskName> } | { type: 'cancel' };

export type FromJob =
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; message: string; stack?: string };
