// What a label can be. Each task's rules are in `tasks/`; here is what the page has to know too.
import { z } from 'zod';
import { oneOf } from '../values/fields';

export const TASK_NAMES = ['classes', 'tags', 'boxes'] as const;
export const TaskName = oneOf('task', TASK_NAMES);
export type TaskName = z.infer<typeof TaskName>;

export interface TaskTraits {
  name: TaskName;
  title: string;
  /** An image has just one class. Otherwise it has any number, and may have none. */
  isSingle: boolean;
  hasBoxes: boolean;
}

export const TASK_TRAITS: Record<TaskName, TaskTraits> = {
  classes: { name: 'classes', title: 'One class for each image', isSingle: true, hasBoxes: false },
  tags: { name: 'tags', title: 'Any number of tags', isSingle: false, hasBoxes: false },
  boxes: { name: 'boxes', title: 'A box around each object', isSingle: false, hasBoxes: true },
};

/** A label that holds no class, in words. It is not the lack of a label. */
export const NOTHING_HERE = 'nothing here';
/** A skip, in a tool that has no other way to say one. */
export const CANNOT_TELL = 'cannot tell';
