import { routine } from '../../worker/routine';

export const siglipWriting = routine(() => import('./write-graphs'), 'writeGraphs');
