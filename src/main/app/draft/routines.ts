import { routine } from '../../worker/routine';

export const poolRanking = routine(() => import('./worker/rank-pool'), 'rankPool');
export const quoting = routine(() => import('./worker/quote-items'), 'quoteItems');
export const batchComparison = routine(() => import('./worker/compare-batch'), 'compareBatch');
