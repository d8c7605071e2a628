// A first order of boxes: 30 labeled pictures, a pool, and others to test on.
import { cumsum } from 'd3-array';
import { createWork } from '../../src/main/common/control/work';
import { fromRows, zeros } from '../../src/main/compute/matrix';
import { seeded, shuffled, permutation } from '../../src/main/compute/random';
import { Regions } from '../../src/main/compute/regions';
import { DEFAULT_BLOCK_SIZE } from '../../src/main/domain/batches/selection';
import type { BoxEstimate } from '../../src/main/domain/prices/box-count';
import { auto } from '../../src/main/selection/auto/auto';
import { EQUAL_COSTS, type Costs } from '../../src/main/selection/cost/costs';
import type { Selection } from '../../src/main/selection/strategy';
import { takePicks } from '../../src/main/selection/take-picks';
import { learner } from '../../src/tasks/boxes/learning';
import { countsByRegions, withSelection } from '../../src/tasks/boxes/learning/box-counts';
import { targetsOf } from '../../src/tasks/training-labels';
import { BOX_SETS, type BoxSetName, type Picture } from './sets';

const LABELED = 30;
const LARGEST_POOL = 1000;
/** In a skewed pool, pictures of half of the classes are kept with this chance. */
const THINNED = 0.2;

export type Draw = Record<'labeled' | 'pool' | 'test', Picture[]> & { classCount: number; seed: number };

export function drawOf(name: BoxSetName, pictures: Picture[], seed: number, isSkewed: boolean): Draw {
  const { classCount, test: size } = BOX_SETS[name];
  const random = seeded(seed, 'boxes');
  const source = shuffled(pictures, random);
  const test = source.splice(0, size);
  const rare = permutation(classCount, random).slice(0, isSkewed ? classCount >> 1 : 0);
  const kept = source.filter(
    ({ boxes }) => !boxes.some(({ label }) => rare.includes(label)) || random() < THINNED,
  );
  return {
    labeled: kept.slice(0, LABELED),
    pool: kept.slice(LABELED, LABELED + LARGEST_POOL),
    test,
    classCount,
    seed,
  };
}

export function regionsIn(pictures: Picture[]): Regions {
  return new Regions(Buffer.concat(pictures.map(({ regions }) => regions)));
}

export function selectionFor({ labeled, pool, seed }: Draw, costs: Costs): Selection {
  const itemsOf = (pictures: Picture[]) => ({
    size: pictures.length,
    features: () => Promise.resolve(fromRows(pictures.map(({ features }) => features))),
  });
  const targets = targetsOf(
    labeled.map(({ boxes }) => ({
      tags: [...new Set(boxes.map(({ label }) => String(label)))],
      objects: [],
    })),
  );
  const regions = { pool: regionsIn(pool), labeled: regionsIn(labeled), pending: regionsIn([]) };
  return {
    learner,
    pool: itemsOf(pool),
    labeled: {
      ...targets,
      ...itemsOf(labeled),
      classCount: targets.names.length,
      remember: (_, compute) => compute(),
    },
    pending: { size: 0, features: () => Promise.resolve(zeros(0, 0)) },
    objects: {
      boxes: labeled.map(({ boxes }) =>
        boxes.map((box) => ({ ...box, class: targets.names.indexOf(String(box.label)) })),
      ),
      regions: () => Promise.resolve(regions),
    },
    costs,
    budget: { items: pool.length },
    options: {},
    blockSize: DEFAULT_BLOCK_SIZE,
    seed,
    work: createWork(),
    note: () => {},
  };
}

/** The prefix of a ranking that this many true boxes pay for. A picture with none costs as much as one. */
export function headWithin(ranking: Picture[], budget: number): Picture[] {
  const spent = cumsum(ranking, ({ boxes }) => Math.max(1, boxes.length));
  return ranking.filter((_, place) => spent[place] <= budget);
}

/** What `auto` buys when it is paid by the box, and what it expects of each pick. */
export async function rankingOf(draw: Draw): Promise<{ picture: Picture; estimate: BoxEstimate }[]> {
  const { objects } = selectionFor(draw, EQUAL_COSTS) as Required<Selection>;
  const counts = await countsByRegions(await objects.regions(), objects.boxes);
  const estimates = counts.map((count) => withSelection(count, 1 - LABELED / draw.labeled.length));
  const selection = selectionFor(draw, { own: (item) => estimates[item].expected });
  const picks = await takePicks(await auto(selection), selection);
  return picks.map(({ index }) => ({ picture: draw.pool[index], estimate: estimates[index] }));
}
