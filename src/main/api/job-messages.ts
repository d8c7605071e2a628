import type { Progress } from '../common/work';
import type { TaskInput, TaskName } from '../workflow/tasks';

export interface ToJob {
  name: TaskName;
  input: TaskInput<TaskName>;
}

export type FromJob =
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; message: string; stack?: string };
