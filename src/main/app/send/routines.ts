import { routine } from '../../worker/routine';

export const imageWriting = routine(() => import('./worker/write-images'), 'writeImages');
export const featureWriting = routine(() => import('./worker/write-features'), 'writeFeatures');
