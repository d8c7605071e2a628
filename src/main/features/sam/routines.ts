import { routine } from '../../worker/routine';

export const samWriting = routine(() => import('./write-graphs'), 'writeSamGraphs');
