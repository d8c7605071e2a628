import { routine } from '../../worker/routine';

export const describing = routine(() => import('./image-model'), 'describeImages');
