// Labeling in the window, a screenful at a time.
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { GivenAnswer, Guess, Worklist } from '../../domain/labeling/worklist';
import { Label } from '../../domain/labels/label';
import { Id, InProject } from '../../domain/values/fields';

/** A batch to label, or labels to review. */
export const Subject = z.union([
  z.object({ kind: z.enum(['batch', 'delivery']), id: z.int() }),
  z.object({ kind: z.enum(['suspects', 'modelLabels']) }),
]);
export type Subject = z.infer<typeof Subject>;

const OfBatch = InProject.extend({ batch: z.int() });

export const labelingContract = {
  /** Freezes a draft, as an export does, for the owner to label. Gives the batch. */
  takeBatch: job(z.int()).input(OfBatch),
  worklist: job(Worklist).input(InProject.extend({ subject: Subject })),
  /** By the labels as they are now, for the images of the batch that still need one and may have a guess. */
  guessBatch: job(z.array(Guess)).input(OfBatch),
  /** What the project's own model would give it. */
  guessImage: job(Label).input(InProject.extend({ id: Id })),
  /** As one edit, whose number it gives. */
  saveAnswers: job(z.int()).input(
    InProject.extend({ batch: z.int().optional(), answers: z.array(GivenAnswer).min(1) }),
  ),
  /** Undoes that edit, whatever has been done since. */
  takeAnswersBack: job(z.null()).input(InProject.extend({ edit: z.int() })),
};
