// Agarwal, Mujumdar, Gupta, Mehta, "Budgeted Batch Mode Active Learning with Generalized Cost and Utility
// Functions", ICPR 2020.
import { sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { EQUAL_COSTS } from '../cost/costs';
import type { Coverage } from '../coverage/coverage';
import { rankByCoverage } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { packKnapsack } from '../coverage/knapsack';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import { hasTwoClasses, poolMargins } from '../labels';
import type { Scored, Selection, Strategy } from '../strategy';

/** The programme's time grows with the cube of the pool. */
const LARGEST_KNAPSACK_POOL = 2000;
/** So that an item which the classifier is sure of is still worth covering. */
const LEAST_UNCERTAINTY = 1e-3;

/** Uncertainty-weighted facility location, within a budget of any cost. */
export const facility: Strategy = async (selection) => {
  const { pool, options, costs, seed } = selection;
  const packs = options.solver === 'knapsack';
  if (packs && pool.size > LARGEST_KNAPSACK_POOL) {
    throw new UserError(
      `The knapsack programme suits pools of up to ${count(LARGEST_KNAPSACK_POOL, 'image')}, and this one has ${pool.size.toLocaleString('en')}. Use the greedy solver.`,
    );
  }
  const weights = await uncertainties(selection);
  const space = await spaceOf(selection);
  const coverage = coverageOf(await neighboursIn(space, selection), space, weights);
  if (!packs) return rankByCoverage(coverage, selection, { space });
  const greedy = new LazyGreedy(coverage.copy(), costs);
  return withForecasts(packedFirst(await bestPacking(coverage, selection), greedy), coverage, seed);
};

async function uncertainties(selection: Selection): Promise<Float32Array> {
  if (hasTwoClasses(selection.labeled.targets)) {
    return (await poolMargins(selection)).map((margin) => 1 + LEAST_UNCERTAINTY - margin);
  }
  selection.note('There are too few labels to tell which images are uncertain, so all count alike.');
  return new Float32Array(selection.pool.size).fill(1);
}

async function bestPacking(empty: Coverage, { pool, costs, budget, work }: Selection): Promise<number[]> {
  const spending =
    'items' in budget ? { costs: EQUAL_COSTS, limit: budget.items } : { costs, limit: budget.units };
  const items = await packKnapsack(
    { itemCount: pool.size, empty, ...spending },
    work.stage('Packing the knapsack', pool.size),
  );
  return sort(items, (item) => -empty.gainOf(item));
}

/** The greedy ranks what the packing leaves. */
function* packedFirst(packed: number[], greedy: LazyGreedy): Generator<Scored> {
  for (const item of packed) yield greedy.take(item);
  yield* greedy.picks();
}
