// With a price for each box, whether the true cost lies in the range that is shown, and how much of the money it uses.
// The images themselves are free here, so all of the cost is uncertain.
import { cumsum, group, mean, range } from 'd3-array';
import { percent } from '../../src/main/common/messages/words';
import { fromRows } from '../../src/main/compute/matrix';
import { runningBoxes, type BoxEstimate } from '../../src/main/domain/prices/box-count';
import { countsByFeatures } from '../../src/tasks/boxes/learning/box-counts';
import { drawOf, rankingOf, type Draw } from './order';
import { BOX_SETS, picturesOf, type BoxSetName, type Picture } from './sets';

const SEEDS = 60;
const FEW_LABELS = 10;
const LARGEST_POOL = 400;

export async function measureCosts(): Promise<void> {
  const rows = [];
  for (const name of Object.keys(BOX_SETS) as BoxSetName[]) {
    const [pictures, { budgets }] = [await picturesOf(name), BOX_SETS[name]];
    const orders: (Outcome & { turn: string })[] = [];
    for (const seed of range(SEEDS)) {
      const whole = drawOf(name, pictures, seed, false);
      const draw = { ...whole, pool: whole.pool.slice(0, LARGEST_POOL) };
      const first = ordersOf(await rankingOf(draw), budgets);
      const { bought } = first[1];
      const later = {
        ...draw,
        labeled: [...draw.labeled, ...bought],
        pool: draw.pool.filter((one) => !bought.includes(one)),
      };
      const next = ordersOf(await rankingOf(later), budgets);
      const blind = ordersOf(
        await atRandom({ ...draw, labeled: draw.labeled.slice(0, FEW_LABELS) }),
        budgets,
      );
      orders.push(
        ...first.map((order) => ({ ...order, turn: 'first' })),
        ...next.map((order) => ({ ...order, turn: 'second' })),
        ...blind.map((order) => ({ ...order, turn: `random, from ${FEW_LABELS} labels` })),
      );
    }
    for (const [turn, own] of group(orders, (order) => order.turn)) {
      const share = (value: (order: Outcome) => number): string => percent(mean(own, value) ?? 0);
      rows.push({
        set: name,
        order: turn,
        'range holds': share(({ holds }) => Number(holds)),
        'money used': share(({ used }) => used),
        overruns: share(({ used }) => Number(used > 1)),
        'mean miss': share(({ miss }) => miss),
      });
    }
  }
  console.table(rows);
}

type Outcome = { bought: Picture[]; holds: boolean; used: number; miss: number };

type Ranking = { picture: Picture; estimate: BoxEstimate }[];

/** The pool is shuffled already. Its counts are estimated from whole images, as for features that have no regions. */
async function atRandom({ pool, labeled }: Draw): Promise<Ranking> {
  const featuresOf = (pictures: Picture[]) => fromRows(pictures.map(({ features }) => features));
  const counts = await countsByFeatures(
    { pool: featuresOf(pool), labeled: featuresOf(labeled) },
    labeled.map(({ boxes }) => boxes.length),
  );
  return counts.map((count, place) => ({
    picture: pool[place],
    estimate: { ...count, ifSelected: count.expected },
  }));
}

function ordersOf(ranking: Ranking, budgets: number[]): Outcome[] {
  const [shown, truths] = [
    runningBoxes(
      ranking.map(({ estimate }) => estimate),
      () => true,
    ),
    cumsum(ranking, ({ picture }) => picture.boxes.length),
  ];
  return budgets.map((money) => {
    const last = shown.findLastIndex(({ high }) => high <= money);
    if (last < 0) return { bought: [], holds: true, used: 0, miss: 0 };
    const [{ low, expected, high }, truth] = [shown[last], truths[last]];
    const bought = ranking.slice(0, last + 1).map(({ picture }) => picture);
    return {
      bought,
      holds: low <= truth && truth <= high,
      used: truth / money,
      miss: Math.abs(truth / expected - 1),
    };
  });
}
