import { oc } from '@orpc/contract';
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { Label } from '../../domain/labels/label';
import { Approval, History, LabelClass, LabelOutcome } from '../../domain/labels/record';
import { ClassName, Id, InProject, OnItems } from '../../domain/values/fields';

const Edit = InProject.extend(Approval.shape);
const EditOfItems = OnItems.extend(Approval.shape);

/** `undo` takes back any of these edits, and decisions, from the last. */
export const labelsContract = {
  /** Gives each image just this label. `class` is one as people type it, such as "coat; hat" for tags. */
  label: job(LabelOutcome).input(
    EditOfItems.extend({ class: ClassName.optional(), label: Label.optional() }).refine(
      (edit) => !edit.class !== !edit.label,
      'Give a class or a label.',
    ),
  ),
  /** Puts one tag on or takes it off, and leaves the others. */
  tag: job(LabelOutcome).input(EditOfItems.extend({ class: ClassName, isOn: z.boolean() })),
  /** Takes the label off, whoever gave it. The image is in the pool again. */
  clearLabels: job(LabelOutcome).input(EditOfItems),
  /** The answers of a vendor's annotator on these images no longer count. */
  withdrawVotes: job(LabelOutcome).input(EditOfItems.extend({ author: z.string() })),
  /** Only a folder or a table. */
  removeLabels: job(LabelOutcome).input(Edit.extend({ source: z.int() })),
  /** To the name of another class, it merges the two. To null, it makes skips of its answers. */
  renameClass: job(LabelOutcome).input(Edit.extend({ from: ClassName, to: ClassName.nullable() })),
  /** Every label loses it. One that was just that class is no label any more. */
  deleteClass: job(LabelOutcome).input(Edit.extend({ name: ClassName })),
  /** Adds the class if it is new. */
  describeClass: job(LabelOutcome).input(
    Edit.extend({ name: ClassName, description: z.string().trim().optional() }),
  ),
  /** `edit` says what it takes back. */
  undo: job(LabelOutcome.extend({ edit: z.string().nullable() })).input(Edit),

  /** By name: those that have labels, that a package has offered, or that were added. */
  classes: oc.input(InProject).output(z.array(LabelClass)),
  history: oc.input(InProject.extend({ id: Id })).output(History),
  /** The start of the pool in the order that covers it soonest, for labeling in the window. */
  labelingOrder: job(z.array(Id)).input(InProject),
};
