import { max, median } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import { withEngine } from '../support/engine';
import { largeProject } from './reopen';
import { report, timed } from './report';

const WORDS = ['the digit one', 'a loop', 'a thick seven', 'a cross', 'a faint line', 'the number eight'];

/** On 200,000 images of 784 features, which is twice what DINOv2 gives. Each search is left once it shows its first hits. */
export async function timeSearch(): Promise<void> {
  const project = await largeProject();
  await withEngine(async (api) => {
    await finish(api.setUpSearch({}));
    async function toFirstHits(words: string): Promise<number> {
      const [started, events] = [performance.now(), await api.search({ project, words })];
      for await (const { hits } of events) if (hits) return (performance.now() - started) / 1000;
      return NaN;
    }
    report('The first search of 200,000 images, to its first hits', await toFirstHits('a zero'));
    const times: number[] = [];
    for (const words of WORDS) times.push(await toFirstHits(words));
    report(
      `A later one: the slowest of ${times.length}`,
      max(times) ?? NaN,
      `median ${(1000 * (median(times) ?? NaN)).toFixed(0)} ms`,
    );
    const [seconds] = await timed(() => finish(api.search({ project, words: `${Date.now()} strokes` })));
    report('A later one, to the end of its exact scoring', seconds);
  });
}
