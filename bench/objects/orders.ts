// One order by `auto` beside a random one at the same price for each image, and the forecast of each.
import { deviation, index, mean, range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { seeded, shuffled } from '../../src/main/compute/random';
import { withEngine } from '../support/engine';
import { loadSet, setsAmong, withTestedProject, type ObjectSet } from './sets';

const [START, ORDER] = [20, 30];
const [FIRST_DRAW, DRAWS] = [Number(process.env.FIRST_DRAW ?? 0), Number(process.env.DRAWS ?? 5)];
const STRATEGIES = (process.env.XS ?? 'random,auto').split(',');

export async function measureOrders(): Promise<void> {
  const rows = [];
  for (const name of setsAmong(['CamVid', 'Aquarium', 'clothing', 'NEU-DET'])) {
    const [set, draws] = [await loadSet(name), [] as Outcome[][]];
    for (const seed of range(FIRST_DRAW, FIRST_DRAW + DRAWS)) {
      draws.push(await withEngine((api) => ordersIn(api, set, seed)));
      console.error(name, seed, JSON.stringify(draws.at(-1)));
    }
    const [gains, all] = [draws.map(([random, auto]) => auto.score - random.score), draws.flat()];
    rows.push({
      set: name,
      random: points(mean(draws, ([random]) => random.score)),
      auto: points(mean(draws, ([, auto]) => auto.score)),
      gain: `${points(mean(gains))} ± ${points((deviation(gains) ?? 0) / Math.sqrt(DRAWS))}`,
      'range holds': `${all.filter(({ low, high, score }) => low <= score && score <= high).length} of ${all.length}`,
      width: points(mean(all, ({ low, high }) => high - low)),
      'mean miss': points(mean(all, ({ forecast, score }) => Math.abs(forecast - score))),
    });
  }
  console.table(rows);
}

const points = (share = NaN): string => (100 * share).toFixed(1);

type Outcome = Record<'score' | 'forecast' | 'low' | 'high', number>;

async function ordersIn(api: Api, set: ObjectSet, seed: number): Promise<Outcome[]> {
  const start = shuffled(set.rest, seeded(seed, 'start')).slice(0, START);
  const byName = index(set.rest, ({ name }) => name);
  const orders = await withTestedProject(api, set, set.rest, async ({ project, label }) => {
    await label(start);
    const made = [];
    for (const strategy of STRATEGIES) {
      const forecast = process.env.XNOF
        ? { accuracy: 0, low: 0, high: 0 }
        : await finish(api.forecast({ project, budget: ORDER, strategy }));
      const { picks } = await finish(api.select({ project, strategy, budget: ORDER, seed, testSample: 0 }));
      const images = await api.images({ project, ids: picks.slice(0, ORDER).map(({ id }) => id) });
      made.push({ forecast, bought: images.flatMap(({ name }) => byName.get(name) ?? []) });
    }
    return made;
  });

  const outcomes = [];
  for (const { forecast, bought } of orders) {
    if (bought.length < ORDER) throw new Error('The order is not whole.');
    const labeled = [...start, ...bought];
    const evaluation = await withTestedProject(api, set, labeled, async ({ project, label }) => {
      await label(labeled);
      return finish(api.evaluate({ project }));
    });
    outcomes.push({
      score: evaluation?.score ?? NaN,
      forecast: forecast.accuracy ?? NaN,
      low: forecast.low ?? NaN,
      high: forecast.high ?? NaN,
    });
  }
  return outcomes;
}
