import { routine } from '../../worker/routine';

export const packing = routine('pack', async () => (await import('./worker/pack-images')).packImages);
export const copying = routine('copy', async () => (await import('./worker/copy-images')).copyImages);
export const featureWriting = routine(
  'write features',
  async () => (await import('./worker/write-features')).writeFeatures,
);
