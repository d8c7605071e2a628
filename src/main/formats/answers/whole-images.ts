import { NOTHING, type Hints } from './answers';

/** Whether the project's task is settled, and has labels for whole images. */
export function takesWholeImages({ task }: Hints): boolean {
  return task !== undefined && task.narrow({ ...NOTHING, tags: ['any'] }).length > 0;
}
