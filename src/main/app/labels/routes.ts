import { asProjectJob, inProject, routesOf } from '../routing/procedures';
import { describeClass, listClasses, renameClass } from './classes';
import { labelsContract } from './contract';
import { clearLabels, labelImages, removeLabelSource, tagImages, withdrawVotes } from './edit';
import { historyOf } from './history';
import { orderToLabel } from './labeling-order';
import { undoEdit } from './undo';

const api = routesOf(labelsContract);

export const labelsRoutes = {
  label: api.label.handler(asProjectJob(labelImages)),
  tag: api.tag.handler(asProjectJob(tagImages)),
  clearLabels: api.clearLabels.handler(asProjectJob(clearLabels)),
  withdrawVotes: api.withdrawVotes.handler(asProjectJob(withdrawVotes)),
  removeLabels: api.removeLabels.handler(asProjectJob(removeLabelSource)),
  renameClass: api.renameClass.handler(asProjectJob(renameClass)),
  describeClass: api.describeClass.handler(asProjectJob(describeClass)),
  undo: api.undo.handler(asProjectJob(undoEdit)),
  classes: api.classes.handler(inProject(listClasses)),
  history: api.history.handler(inProject((project, { id }) => historyOf(project, id))),
  labelingOrder: api.labelingOrder.handler(asProjectJob((project, _, job) => orderToLabel(project, job))),
};
