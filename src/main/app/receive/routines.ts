import { routine } from '../../worker/routine';

export const deliveryMatching = routine(() => import('./worker/match-delivery'), 'matchDelivery', {
  onlyReads: true,
});
