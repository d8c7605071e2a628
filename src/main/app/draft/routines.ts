import { routine } from '../../worker/routine';

export const poolRanking = routine('rank', async () => (await import('./worker/rank-pool')).rankPool, {
  usesBackend: true,
});
export const quoting = routine('quote', async () => (await import('./worker/quote-items')).quoteItems, {
  usesBackend: true,
});
export const batchComparison = routine(
  'compare',
  async () => (await import('./worker/compare-batch')).compareBatch,
  { usesBackend: true },
);
