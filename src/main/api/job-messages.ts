import type { Progress } from '../common/work';
import type { TaskInput, TaskName } from '../workflow/tasks';

export interface ToJob {
  name: TaskName;
  input: TaskInput<TaskName>;
}

export type FromJob =
  | { type: 'progress'; progress: Progress }
  | { type: 'piece'; piece: unknown }
  | { type: 'gpu'; inUse: boolean }
  | { type: 'done'; output: unknown }
  /** `expected` is for a `UserError`, which another device would not mend. */
  | { type: 'failed'; message: string; stack?: string; code?: string; expected?: boolean };
