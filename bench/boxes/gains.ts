// At equal true cost in boxes, how much more a head learns from auto's batch than from a random one.
import { deviation, mean, range, transpose } from 'd3-array';
import pMap from 'p-map';
import { shuffled, seeded } from '../../src/main/compute/random';
import { drawOf, headWithin, rankingOf } from './order';
import { patchPrecision } from './patch-precision';
import { BOX_SETS, picturesOf, type BoxSetName, type Picture } from './sets';

const SEEDS = 8;
const RANDOM_DRAWS = 2;

export async function measureGains(): Promise<void> {
  const rows = [];
  for (const name of Object.keys(BOX_SETS) as BoxSetName[]) {
    const [pictures, { budgets }] = [await picturesOf(name), BOX_SETS[name]];
    for (const isSkewed of [false, true]) {
      const [baselines, gains]: number[][][] = [[], []];
      for (const seed of range(SEEDS)) {
        const draw = drawOf(name, pictures, seed, isSkewed);
        const curveOf = (ranking: Picture[]): Promise<number[]> =>
          pMap(
            budgets,
            (budget) =>
              patchPrecision([...draw.labeled, ...headWithin(ranking, budget)], draw.test, draw.classCount),
            { concurrency: 1 },
          );
        const random = await pMap(
          range(RANDOM_DRAWS),
          (turn) => curveOf(shuffled(draw.pool, seeded(seed, 'random', turn))),
          { concurrency: 1 },
        );
        const baseline = transpose<number>(random).map((scores) => mean(scores) ?? 0);
        baselines.push(baseline);
        gains.push(
          (await curveOf((await rankingOf(draw)).map(({ picture }) => picture))).map(
            (score, place) => score - baseline[place],
          ),
        );
      }
      const byBudget = (curves: number[][]): string =>
        transpose<number>(curves)
          .map((scores) => mean(scores)?.toFixed(1))
          .join(' / ');
      const overall = gains.map((curve) => mean(curve) ?? 0);
      rows.push({
        set: `${name}${isSkewed ? ', skewed' : ''}`,
        boxes: budgets.join(' / '),
        random: byBudget(baselines),
        gain: byBudget(gains),
        mean: `${mean(overall)?.toFixed(1)} ± ${((deviation(overall) ?? 0) / Math.sqrt(SEEDS)).toFixed(1)}`,
      });
    }
  }
  console.table(rows);
}
