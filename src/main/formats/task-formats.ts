// What each task supplies in its `formats.ts`, so that no reader or writer has to ask which task it has.
import type { TaskReading } from './answers/answers';
import type { DatasetFormat } from './datasets/dataset';
import type { TaskSetUps } from './vendors/vendor';

export interface TaskFormats extends TaskReading, TaskSetUps {
  /** By the name that an export asks for. Every task has a `dataset`. */
  datasets: { dataset: DatasetFormat } & Partial<Record<string, DatasetFormat>>;
  /** From a model's logits for one image to the chance of each class. */
  chancesOf: (logits: number[]) => number[];
}
