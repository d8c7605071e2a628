import { routine } from '../../worker/routine';

export const burstSearch = routine(() => import('./worker/group-items'), 'groupItems');
