import { routine } from '../../worker/routine';

export const imageWriting = routine(
  'write images',
  async () => (await import('./worker/write-images')).writeImages,
);
export const featureWriting = routine(
  'write features',
  async () => (await import('./worker/write-features')).writeFeatures,
);
