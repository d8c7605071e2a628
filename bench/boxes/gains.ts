// From 30 labeled pictures, how much more is learned from auto's batch than from a random one that costs as much.
import { deviation, mean, range, transpose } from 'd3-array';
import pMap from 'p-map';
import { shuffled, seeded } from '../../src/main/compute/random';
import { auto } from '../../src/main/selection/auto/auto';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { takePicks } from '../../src/main/selection/take-picks';
import { drawOf, headWithin, rankingOf, selectionFor, type Draw } from './order';
import { patchPrecision } from './patch-precision';
import { BOX_SETS, picturesOf, type BoxSetName, type Picture } from './sets';
import { tagPrecision } from './tag-precision';

const SEEDS = 8;
const RANDOM_DRAWS = 2;
const ONE_AT_A_TIME = { concurrency: 1 };

interface Contest {
  budgetsOn(name: BoxSetName): number[];
  rank(draw: Draw): Promise<Picture[]>;
  headOf(ranking: Picture[], budget: number): Picture[];
  score(train: Picture[], test: Picture[], classCount: number): Promise<number>;
}

/** The budgets are in true boxes. */
export function measureGains(): Promise<void> {
  return compare({
    budgetsOn: (name) => BOX_SETS[name].budgets,
    rank: async (draw) => (await rankingOf(draw)).map(({ picture }) => picture),
    headOf: headWithin,
    score: patchPrecision,
  });
}

/** A picture's tags are the classes of its boxes, and the budgets are in pictures. */
export function measureTags(): Promise<void> {
  return compare({
    budgetsOn: () => [20, 50, 100],
    async rank(draw) {
      const selection = { ...selectionFor(draw, EQUAL_COSTS), objects: undefined };
      return (await takePicks(await auto(selection), selection)).map(({ index }) => draw.pool[index]);
    },
    headOf: (ranking, budget) => ranking.slice(0, budget),
    score: tagPrecision,
  });
}

async function compare(contest: Contest): Promise<void> {
  const rows = [];
  for (const name of Object.keys(BOX_SETS) as BoxSetName[]) {
    const [pictures, budgets] = [await picturesOf(name), contest.budgetsOn(name)];
    for (const isSkewed of [false, true]) {
      const [baselines, gains]: number[][][] = [[], []];
      for (const seed of range(SEEDS)) {
        const draw = drawOf(name, pictures, seed, isSkewed);
        const curveOf = (ranking: Picture[]): Promise<number[]> =>
          pMap(
            budgets,
            (budget) =>
              contest.score(
                [...draw.labeled, ...contest.headOf(ranking, budget)],
                draw.test,
                draw.classCount,
              ),
            ONE_AT_A_TIME,
          );
        const random = await pMap(
          range(RANDOM_DRAWS),
          (turn) => curveOf(shuffled(draw.pool, seeded(seed, 'random', turn))),
          ONE_AT_A_TIME,
        );
        const baseline = transpose<number>(random).map((scores) => mean(scores) ?? 0);
        baselines.push(baseline);
        gains.push((await curveOf(await contest.rank(draw))).map((score, place) => score - baseline[place]));
      }
      const byBudget = (curves: number[][]): string =>
        transpose<number>(curves)
          .map((scores) => mean(scores)?.toFixed(1))
          .join(' / ');
      const overall = gains.map((curve) => mean(curve) ?? 0);
      rows.push({
        set: `${name}${isSkewed ? ', skewed' : ''}`,
        budgets: budgets.join(' / '),
        random: byBudget(baselines),
        gain: byBudget(gains),
        mean: `${mean(overall)?.toFixed(1)} ± ${((deviation(overall) ?? 0) / Math.sqrt(SEEDS)).toFixed(1)}`,
      });
    }
  }
  console.table(rows);
}
