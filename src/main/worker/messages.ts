import type { Progress } from '../common/control/work';

export interface ToWorker {
  routine: string;
  input: unknown;
}

export type FromWorker =
  | { type: 'progress'; progress: Progress }
  | { type: 'piece'; piece: unknown }
  | { type: 'gpu'; inUse: boolean }
  | { type: 'done'; output: unknown }
  /** `expected` is for a `UserError`, which another device would not mend. */
  | { type: 'failed'; message: string; stack?: string; code?: string; expected?: boolean };
