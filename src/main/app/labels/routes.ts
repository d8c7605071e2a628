import { asProjectJob, inProject, type Routes } from '../routing/procedures';
import { describeClass, listClasses, renameClass } from './classes';
import type { labelsContract } from './contract';
import { clearLabels, labelImages, removeLabelSource, tagImages, withdrawVotes } from './edit';
import { historyOf } from './history';
import { orderToLabel } from './labeling-order';
import { undoEdit } from './undo';

export const labelsRoutes: Routes<typeof labelsContract> = {
  label: asProjectJob(labelImages),
  tag: asProjectJob(tagImages),
  clearLabels: asProjectJob(clearLabels),
  withdrawVotes: asProjectJob(withdrawVotes),
  removeLabels: asProjectJob(removeLabelSource),
  renameClass: asProjectJob(renameClass),
  describeClass: asProjectJob(describeClass),
  undo: asProjectJob(undoEdit),
  classes: inProject(listClasses),
  history: inProject((project, { id }) => historyOf(project, id)),
  labelingOrder: asProjectJob((project, _, job) => orderToLabel(project, job)),
};
