import { routine } from '../../worker/routine';

export const labelingOrder = routine(
  'labeling order',
  async () => (await import('./worker/order-for-labeling')).orderForLabeling,
  { usesBackend: true },
);
