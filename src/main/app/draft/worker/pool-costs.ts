import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import type { Item } from '../../../domain/items/item';
import type { BoxEstimate } from '../../../domain/prices/box-count';
import { Pricing, tableUnits } from '../../../domain/prices/pricing';
import { EQUAL_COSTS, type Costs } from '../../../selection/cost/costs';
import { effortCosts, type Effort } from '../../../selection/cost/effort';
import { effortPositions } from '../../../selection/cost/positions';
import type { Database } from '../../../store/database';
import type { StrategyInputs } from './strategy-inputs';

/** As much of the pricing as a ranking depends on. A table's units are by item id. */
export type CostBasis =
  | { kind: 'equal' }
  | { kind: 'table'; units: Map<number, number> }
  | ({ kind: 'effort' } & Effort)
  | Extract<Pricing, { kind: 'boxes' }>;

export async function poolCosts(
  db: Database,
  basis: CostBasis,
  items: Item[],
  inputs: StrategyInputs,
  work: Work,
): Promise<{ costs: Costs; positions?: Float32Array[]; estimates?: BoxEstimate[] }> {
  if (basis.kind === 'boxes') {
    if (!inputs.learner.estimateBoxes)
      throw new UserError({
        text: 'A price for each object needs a project whose labels are boxes or masks. Add such labels, or make one of those its task.',
        remedy: 'chooseTask',
      });
    const estimates = await inputs.learner.estimateBoxes(db, items, inputs, work);
    const [price, perBox] = [basis.price, basis.perBox].map(tableUnits);
    return {
      costs: {
        own: (item) =>
          Math.round(price + perBox * Math.min(estimates[item].expected, estimates[item].ifSelected)),
      },
      estimates,
    };
  }
  if (basis.kind === 'equal') return { costs: EQUAL_COSTS };
  if (basis.kind === 'table') {
    const units = Float64Array.from(items, ({ id }) => basis.units.get(id) ?? NaN);
    return { costs: { own: (item) => units[item] } };
  }
  const positions = await effortPositions(await inputs.pool.features(), work);
  return { costs: effortCosts(basis, positions), positions };
}
