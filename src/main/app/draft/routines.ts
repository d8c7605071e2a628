import { projectRoutine } from '../../worker/project-routine';

export const poolRanking = projectRoutine(() => import('./worker/rank-pool'), 'rankPool');
export const quoting = projectRoutine(() => import('./worker/quote-items'), 'quoteItems');
export const batchComparison = projectRoutine(() => import('./worker/compare-batch'), 'compareBatch');
