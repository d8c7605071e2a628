// What is not a comparison of gains. All on MNIST.
import { cross, range } from 'd3-array';
import pMap from 'p-map';
import { createWork } from '../../src/main/common/control/work';
import { zeros } from '../../src/main/compute/matrix';
import { integerBelow, seeded } from '../../src/main/compute/random';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { PENALTY } from '../../src/main/learning/linear/softmax-regression';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { effortCosts } from '../../src/main/selection/cost/effort';
import { effortPositions } from '../../src/main/selection/cost/positions';
import { spaceOf } from '../../src/main/selection/coverage/space';
import { ARCHITECTURES } from '../../src/main/selection/dulo/conv-net';
import { DULO_SETTINGS } from '../../src/main/selection/dulo/dulo';
import { sampleUtilities } from '../../src/main/selection/dulo/utility-sampling';
import { examplesOf } from '../../src/main/selection/labels';
import { facility } from '../../src/main/selection/strategies/facility';
import type { Images } from '../../src/main/selection/strategy';
import { takePicks } from '../../src/main/selection/take-picks';
import { timed } from '../speed/report';
import { packed, runPeer } from '../support/python';
import type { Setting, Trial } from './trial';

type Source = (setting: Setting) => Trial;

const CLEAN: Setting = { dataset: 'mnist', scenario: 'clean', seed: 0 };

/** The same subsets, scored by each kind of model. */
export async function proxyScores(source: Source): Promise<Record<'logistic' | 'cnn' | 'lenet', number[]>> {
  const { labeled, images } = source(CLEAN).selection({ strategy: 'dulo' }, 1);
  const examples = await examplesOf(labeled);
  const data = {
    train: takeExamples(examples, range(300)),
    corrupted: zeros(0, 0),
    validation: takeExamples(examples, range(300, 600)),
  };
  const scoresBy = async (name?: 'cnn' | 'lenet'): Promise<number[]> => {
    const network = name && { architecture: ARCHITECTURES[name], image: (images as Images).shape };
    const settings = { ...DULO_SETTINGS.sampling, count: 30, corruptedShare: 0 };
    return (await sampleUtilities({ ...data, network }, settings, seeded(0), createWork())).map(
      ({ score }) => 100 * score,
    );
  };
  return { logistic: await scoresBy(), cnn: await scoresBy('cnn'), lenet: await scoresBy('lenet') };
}

export interface SolverResult {
  costs: string;
  solver: string;
  images: number;
  gain: number;
  seconds: number;
}

/** `facility` on a pool of 2,000, with a budget of about 100 images. */
export async function solvers(source: Source): Promise<SolverResult[]> {
  const trial = source(CLEAN);
  const random = seeded(0, 'prices');
  const prices = trial.sets.pool.map(() => 1 + integerBelow(10, random));
  const positions = await effortPositions(await trial.features(trial.sets.pool), createWork());
  const cases = [
    { name: 'Equal', costs: EQUAL_COSTS, units: 100 },
    { name: 'Prices from 1 to 10', costs: { own: (item: number) => prices[item] }, units: 300 },
    { name: 'Effort', costs: effortCosts({ baseSeconds: 3, extraSeconds: 3 }, positions), units: 450_000 },
  ];
  const results: SolverResult[] = [];
  for (const [{ name, costs, units }, solver] of cross(cases, ['greedy', 'knapsack'] as const)) {
    const selection = {
      ...trial.selection({ strategy: 'facility', options: { solver } }, 1),
      costs,
      budget: { units },
    };
    const [seconds, picks] = await timed(async () => takePicks(await facility(selection), selection));
    const batch = picks.slice(0, picks.findLastIndex((pick) => pick.units <= units) + 1);
    results.push({
      costs: name,
      solver,
      images: batch.length,
      gain: batch.reduce((sum, { gain = 0 }) => sum + gain, 0),
      seconds,
    });
  }
  return results;
}

export type PeerResults = Record<
  'kcenter' | 'badge' | 'maxherding' | 'typiclust' | 'facility',
  { ours: number; theirs: number; shared: number }
>;

export async function againstPeers(source: Source): Promise<PeerResults> {
  const budget = 200;
  const trial = source(CLEAN);
  const selection = trial.selection({ strategy: 'herding' }, budget);
  const batchOf = async (strategy: string, repeat = 0): Promise<number[]> =>
    (await trial.batches({ strategy, repeat, budgets: [budget] }))[0];
  const drawsOf = (strategy: string): Promise<number[][]> =>
    pMap(range(5), (repeat) => batchOf(strategy, repeat), { concurrency: 1 });
  const { width } = await spaceOf(selection);

  return runPeer('rivals.py', {
    pool: packed(await selection.pool.features()),
    labeled: packed(await selection.labeled.features()),
    classes: selection.labeled.targets.flat(),
    picks: {
      kcenter: [await batchOf('kcenter')],
      badge: await drawsOf('badge'),
      maxherding: [await batchOf('maxherding')],
      typiclust: await drawsOf('typiclust'),
      facility: [await batchOf('facility')],
    },
    penalty: PENALTY,
    budget,
    width,
  });
}
