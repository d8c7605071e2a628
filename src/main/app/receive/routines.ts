import { projectRoutine } from '../../worker/project-routine';

export const deliverySaving = projectRoutine(() => import('./worker/save-delivery'), 'saveDelivery', {
  onlyReads: true,
});
export const unfamiliarityMeasuring = projectRoutine(
  () => import('./worker/measure-unfamiliarity'),
  'measureUnfamiliarity',
);
