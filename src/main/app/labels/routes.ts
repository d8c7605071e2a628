import type { Approval } from '../../domain/labels/record';
import { surveying } from '../health/routines';
import { asProjectJob, inProject, type Routes } from '../routing/procedures';
import { amend } from './amend';
import { ClassBook } from './class-book';
import { deleteClass, describeClass, renameClass } from './classes';
import type { labelsContract } from './contract';
import { clearLabels, labelImages, removeLabelSource, tagImages, withdrawVotes } from './edit';
import { historyOf } from './history';
import { labelingOrder } from './routines';
import { undoEdit } from './undo';

/** An edit adds to the record. It can be previewed, and answers with what it does to the labels. */
const asEdit = <Input>(write: (book: ClassBook, input: Input) => void) =>
  asProjectJob(
    ({ db }, input: Input & Approval) => amend(db, input, () => write(new ClassBook(db), input)).outcome,
  );

export const labelsRoutes: Routes<typeof labelsContract> = {
  label: asEdit(labelImages),
  tag: asEdit(tagImages),
  clearLabels: asEdit(clearLabels),
  withdrawVotes: asEdit(withdrawVotes),
  removeLabels: asEdit(removeLabelSource),
  renameClass: asEdit(renameClass),
  deleteClass: asEdit(deleteClass),
  describeClass: asEdit(describeClass),
  undo: asProjectJob(undoEdit),
  classes: inProject(({ db }) => db.transaction(() => new ClassBook(db).list())()),
  history: inProject(historyOf),
  labelingOrder: asProjectJob(async ({ folder }, _, job) => {
    await job.run(surveying, { project: folder });
    return job.run(labelingOrder, { project: folder });
  }),
};
