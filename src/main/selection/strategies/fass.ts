// Wei, Iyer, Bilmes 2015, "Submodularity in Data Subset Selection and Active Learning".
import { groups, maxIndex, range } from 'd3-array';
import { createWork } from '../../common/control/work';
import { rowOf, takeRows, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { LARGEST_DISTANCE } from '../../learning/geometry/directions';
import { marginsOf } from '../../learning/linear/classifier';
import { EQUAL_COSTS } from '../cost/costs';
import { similarCells, type Cell } from '../coverage/cells';
import { Coverage } from '../coverage/coverage';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { findNeighbours } from '../coverage/neighbours';
import { classifierOf, mostUncertainFirst, poolProbabilities, requireOneClassEach } from '../labels';
import type { Scored, Selection, Strategy } from '../strategy';

/** β starts here, and doubles whenever half of it is picked. So the order does not depend on the budget. */
const FIRST_BETA = 100;

/** Keeps the β most uncertain items, and covers those of each likeliest class by facility location. */
export const fass: Strategy = async (selection) => {
  requireOneClassEach(selection.labeled, 'FASS');
  const { mean } = await classifierOf(selection);
  return inWideningRounds(selection, mean, await poolProbabilities(selection));
};

async function* inWideningRounds(
  selection: Selection,
  centre: Float32Array,
  probabilities: Matrix,
): AsyncGenerator<Scored> {
  const features = await selection.pool.features();
  const uncertain = mostUncertainFirst(marginsOf(probabilities)).map(({ index }) => index);
  const picked: number[] = [];

  for (let beta = FIRST_BETA; picked.length < uncertain.length; beta *= 2) {
    const kept = uncertain.slice(0, beta);
    const guesses = kept.map((item) => maxIndex(rowOf(probabilities, item)));
    const greedy = new LazyGreedy(
      await coverageWithinClasses(takeRows(features, kept), centre, guesses, selection),
      EQUAL_COSTS,
    );
    for (const place of picked) greedy.take(place);
    for (const { index: place, gain } of greedy.picks()) {
      yield { index: kept[place], gain };
      if (picked.push(place) === beta / 2 && kept.length < uncertain.length) break;
    }
  }
}

async function coverageWithinClasses(
  features: Matrix,
  centre: Float32Array,
  guesses: number[],
  selection: Selection,
): Promise<Coverage> {
  const { blockSize, seed } = selection;
  // This runs within the stage of ranking, so it shows no stages of its own.
  const work = createWork(undefined, selection.work.signal);
  const cells: Cell[] = [];
  for (const [, items] of groups(range(features.rows), (item) => guesses[item])) {
    const own = await similarCells(
      { features: takeRows(features, items), centre },
      blockSize,
      seeded(seed, 'cells'),
      work,
    );
    const renumbered = (places: number[]): number[] => places.map((place) => items[place]);
    cells.push(
      ...own.map(({ members, visitors }) => ({
        members: renumbered(members),
        visitors: renumbered(visitors),
      })),
    );
  }
  const gaps = new Float32Array(features.rows).fill(LARGEST_DISTANCE);
  const neighbours = await findNeighbours({ features, centre, gaps, copyDistance: 0 }, cells, work);
  return Coverage.of(neighbours, {
    gaps,
    weights: gaps.map(() => 1),
    similarity: (distance) => 1 - distance / LARGEST_DISTANCE,
  });
}
