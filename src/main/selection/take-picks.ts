import type { Work } from '../common/work';
import type { Pick } from './strategy';

/** The head of a strategy's order. Stopping early lets the strategy free what it holds. */
export async function takePicks(
  order: AsyncIterable<Pick> | Iterable<Pick>,
  count: number,
  work: Work,
): Promise<Pick[]> {
  const advance = work.stage('Ranking the pool', count);
  const picks: Pick[] = [];
  for await (const pick of order) {
    picks.push(pick);
    await advance();
    if (picks.length >= count) break;
  }
  return picks;
}
