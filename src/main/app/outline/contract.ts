// Masks from boxes and clicks.
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { Mask, Prompt } from '../../domain/labels/mask';
import { Approval, LabelOutcome } from '../../domain/labels/record';
import { Id, InProject } from '../../domain/values/fields';

const OfImage = InProject.extend({ id: Id });

export const outlineContract = {
  /** Does the slow part for an image, so that its prompts are answered at once. */
  prepareOutlines: job(z.null()).input(OfImage),
  /** It is of the image's size, and changes no label. */
  proposeMask: job(Mask).input(OfImage.extend({ prompt: Prompt })),
  /** Gives each box a mask, as a model's label, and the project the task of masks. It is one edit, which `undo` takes back. */
  outlineBoxes: job(LabelOutcome.extend({ objects: z.int() })).input(InProject.extend(Approval.shape)),
};
