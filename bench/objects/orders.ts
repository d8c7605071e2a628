// One order by `auto` beside a random one at the same price for each image, and the forecast of each.
import { deviation, index, mean, range } from 'd3-array';
import { scoreImages } from '../../src/main/analysis/results/object-scores';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { ObjectExam } from '../../src/main/app/objects/worker/object-exam';
import { ObjectModel } from '../../src/main/app/objects/worker/object-model';
import { createWork } from '../../src/main/common/control/work';
import { seeded, shuffled } from '../../src/main/compute/random';
import { Project } from '../../src/main/store/project';
import { withEngine } from '../support/engine';
import { loadSet, setsAmong, withTestedProject, type ObjectSet, type Opened } from './sets';

const [START, ORDER] = [20, 30];
/** The forecast's constants were set on draw 0, and the use of doubt on those from 100. */
const [FIRST_DRAW, DRAWS] = [1, Number(process.env.DRAWS ?? 8)];
const STRATEGIES = ['random', 'auto'];

export async function measureOrders(): Promise<void> {
  const rows = [];
  for (const name of setsAmong(['CamVid', 'Aquarium', 'clothing', 'NEU-DET'])) {
    const [set, draws] = [await loadSet(name), [] as Outcome[][]];
    await withEngine((api) =>
      withTestedProject(api, set, set.rest, async (opened) => {
        for (const seed of range(FIRST_DRAW, FIRST_DRAW + DRAWS)) {
          draws.push(await ordersIn(api, set, opened, seed));
          console.error(name, seed, JSON.stringify(draws.at(-1)));
        }
      }),
    );
    const gains = draws.map(([random, auto]) => auto.score - random.score);
    // A label in the burst of a test image does not train, which can leave too few for a forecast.
    const all = draws.flat().filter(({ forecast }) => !Number.isNaN(forecast));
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

/** It leaves the project with the labels that it had. */
async function ordersIn(api: Api, set: ObjectSet, { project, label }: Opened, seed: number) {
  const byName = index(set.rest, ({ name }) => name);
  await label(shuffled(set.rest, seeded(seed, 'start')).slice(0, START));
  const outcomes: Outcome[] = [];
  for (const strategy of STRATEGIES) {
    const { accuracy, low, high } = await finish(api.forecast({ project, budget: ORDER, strategy }));
    const { picks } = await finish(api.select({ project, strategy, budget: ORDER, seed, testSample: 0 }));
    const images = await api.images({ project, ids: picks.slice(0, ORDER).map(({ id }) => id) });
    if (images.length < ORDER) throw new Error('The order is not whole.');
    await label(images.flatMap(({ name }) => byName.get(name) ?? []));
    outcomes.push({
      score: await scoreOf(project),
      forecast: accuracy ?? NaN,
      low: low ?? NaN,
      high: high ?? NaN,
    });
    await finish(api.undo({ project }));
  }
  await finish(api.undo({ project }));
  return outcomes;
}

/** As `evaluate` gives it, without the smaller models that it trains for its forecast. */
function scoreOf(name: string): Promise<number> {
  return Project.with(name, async (project) => {
    const model = await ObjectModel.require(project, 'A score', createWork());
    return scoreImages(model.head, await new ObjectExam(model).grade()).estimate.accuracy;
  });
}
