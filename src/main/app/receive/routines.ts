import { routine } from '../../worker/routine';

export const deliveryMatching = routine(
  'match delivery',
  async () => (await import('./worker/match-delivery')).matchDelivery,
);
