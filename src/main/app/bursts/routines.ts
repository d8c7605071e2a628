import { routine } from '../../worker/routine';

export const burstSearch = routine(
  'find bursts',
  async () => (await import('./worker/group-items')).groupItems,
);
