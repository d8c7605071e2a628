import { itemsWithIds } from '../../store/items';
import { decide, label, undo } from '../../workflow/edit';
import { DEFAULT_BLOCK_SIZE } from '../contract';
import { catalogueOf, marksOf } from '../views/items';
import { api, asProjectJob, inProject } from './procedures';

export const items = {
  catalogue: api.catalogue.handler(inProject(catalogueOf)),
  marks: api.marks.handler(inProject(marksOf)),
  images: api.images.handler(inProject(({ db }, { ids }) => itemsWithIds(db, ids))),
  decide: api.decide.handler(
    asProjectJob((project, { ids, decision }, job) => decide(project, ids, decision, job)),
  ),
  label: api.label.handler(
    asProjectJob((project, input, job) => label(project, input.ids, input.class, job)),
  ),
  undo: api.undo.handler(asProjectJob((project, _, job) => undo(project, job))),
  labelingOrder: api.labelingOrder.handler(
    asProjectJob(async ({ folder }, _, job) => {
      await job.run('survey', { project: folder });
      return job.run('labelingOrder', { project: folder, blockSize: DEFAULT_BLOCK_SIZE });
    }),
  ),
};
