import { projectRoutine } from '../../worker/project-routine';

export const deliveryMatching = projectRoutine(() => import('./worker/match-delivery'), 'matchDelivery', {
  onlyReads: true,
});
