import { projectRoutine } from '../../worker/project-routine';

export const deliveryMatching = projectRoutine(() => import('./worker/match-delivery'), 'matchDelivery', {
  onlyReads: true,
});
export const deliverySaving = projectRoutine(() => import('./worker/save-delivery'), 'saveDelivery', {
  onlyReads: true,
});
