// What a package's page is given, and the file that it saves.
import { z } from 'zod';
import { Label } from '../labels/label';
import type { LabelClass } from '../labels/record';
import type { TaskName } from '../labels/task';
import { Timing } from './timing';
import type { Worklist } from './worklist';

export const PAGE_FILE = 'label.html';
export const ANSWERS_FILE = 'answers.json';

/** An image's `source` is its file, and its id is its place in the package. */
export interface PageOrder extends Worklist {
  /** The browser keeps the progress under this, so it differs between packages. */
  key: string;
  title: string;
  task: TaskName;
  /** It follows "Please". */
  request: string;
  classes: LabelClass[];
  /** The package offers too few to go by. */
  mayAddClasses: boolean;
}

export const ANSWERS_MARK = { labelpick: 'answers', version: 1 } as const;

/** The answers are in the order in which they were first given. A label of null is "cannot tell". */
export const AnswersFile = z.object({
  labelpick: z.literal(ANSWERS_MARK.labelpick),
  version: z.literal(ANSWERS_MARK.version),
  annotator: z.string(),
  answers: z.array(z.object({ file: z.string(), label: Label.nullable(), timing: Timing.optional() })),
});
export type AnswersFile = z.infer<typeof AnswersFile>;
