import { createWork } from '../../src/main/common/control/work';
import { zeros, type Matrix } from '../../src/main/compute/matrix';
import type { Examples } from '../../src/main/learning/examples/examples';
import { EQUAL_COSTS } from '../../src/main/selection/cost/costs';
import { findStrategy, optionsFor } from '../../src/main/selection/registry';
import type { Selection } from '../../src/main/selection/strategy';
import { takePicks } from '../../src/main/selection/take-picks';
import { learner } from '../../src/tasks/classes/learning';

export const itemsOf = (features: Matrix) => ({ size: features.rows, features: async () => features });

/** What a strategy is given, from features alone. `labeled` are examples. */
export function selectionOf(pool: Matrix, labeled: Examples, overrides: Partial<Selection> = {}): Selection {
  return {
    learner,
    pool: itemsOf(pool),
    labeled: { ...labeled, features: async () => labeled.features, remember: (_key, compute) => compute() },
    pending: itemsOf(zeros(0, 0)),
    costs: EQUAL_COSTS,
    budget: { items: pool.rows },
    options: {},
    blockSize: 2000,
    seed: 0,
    work: createWork(),
    note: () => {},
    ...overrides,
  };
}

/** The rows of the pool that a strategy picks. */
export async function pick(name: string, selection: Selection, overrides: Partial<Selection> = {}) {
  const entry = findStrategy(name);
  const whole = { ...selection, ...overrides };
  whole.options = optionsFor(entry, whole.options);
  return (await takePicks(await (await entry.load())(whole), whole)).map(({ index }) => index);
}
