import type { Progress } from '../domain/jobs';
import type { Message } from '../domain/values/message';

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
  | { type: 'failed'; message: Message; stack?: string; code?: string; expected?: boolean };
