import type { Work } from '../../common/work';
import { startBackend } from '../../compute/backend';
import { sliceRows, type Matrix } from '../../compute/matrix';
import { findStrategy } from '../../selection/catalog';
import type { Budget } from '../../selection/cost/costs';
import { withSampledForecasts } from '../../selection/sampled-forecast';
import type { Order, Pick, Selection } from '../../selection/strategy';
import { takePicks } from '../../selection/take-picks';
import type { RankedId, RankingSettings } from '../../store/batches';
import { poolItems, type Item } from '../../store/items';
import { Project } from '../../store/project';
import { poolCosts, type CostBasis } from './pool-costs';
import { strategyInputs } from './strategy-inputs';

export interface RankRequest {
  project: string;
  settings: RankingSettings;
  basis: CostBasis;
  budget: Budget;
}

export interface Ranking {
  picks: RankedId[];
  notes: string[];
}

/** Ranking beyond the budget is what lets the budget move without ranking again. */
const lookAhead = (bought: number): number => Math.max(500, Math.ceil(bought / 2));

export async function rankPool(
  { project: folder, settings, basis, budget }: RankRequest,
  work: Work,
): Promise<Ranking> {
  work.stage('Starting');
  const entry = findStrategy(settings.strategy);
  const [strategy, backend] = await Promise.all([entry.load(), startBackend()]);

  return Project.with(folder, async (project) => {
    const { items, distinct } = copiesLast(poolItems(project.db), basis);
    const inputs = strategyInputs(project, items, { seed: settings.seed, backend: backend.name }, work);
    const { costs, positions } = await poolCosts(basis, items, () => inputs.pool.features(), work);
    const notes: string[] = [];
    const whole: Selection = {
      ...inputs,
      ...settings,
      costs,
      budget,
      work,
      note: (message) => void notes.push(message),
    };

    const selection = withFirstOfPool(whole, distinct);
    let picks = await takePicks(
      thenTheRest(await strategy.prepare(selection), distinct, items.length),
      whole,
      lookAhead,
    );
    if (entry.measure === 'coverage' && !picks[0].forecast) picks = await withSampledForecasts(picks, whole);
    // A copy of each position, or the message to the engine would carry the whole pool's.
    return {
      notes,
      picks: picks.map(({ index, ...pick }) => ({
        ...pick,
        itemId: items[index].id,
        position: positions?.[index].slice(),
      })),
    };
  });
}

/** A second label on the same bytes teaches nothing, so all but the cheapest copy come after everything else. */
function copiesLast(byHash: Item[], basis: CostBasis): { items: Item[]; distinct: number } {
  const priceOf = ({ id }: Item): number => (basis.kind === 'table' ? (basis.units.get(id) ?? 0) : 0);
  const originals: Item[] = [];
  const copies: Item[] = [];
  for (const item of byHash) {
    const last = originals.at(-1);
    if (last?.hash !== item.hash) originals.push(item);
    else copies.push(priceOf(item) < priceOf(last) ? originals.splice(-1, 1, item)[0] : item);
  }
  return { items: originals.concat(copies), distinct: originals.length };
}

function withFirstOfPool(selection: Selection, size: number): Selection {
  const { pool, images } = selection;
  const first = async (rows: Promise<Matrix>): Promise<Matrix> => sliceRows(await rows, 0, size);
  return {
    ...selection,
    pool: { size, features: () => first(pool.features()) },
    images: images && { ...images, poolPixels: () => first(images.poolPixels()) },
  };
}

async function* thenTheRest(order: Order, from: number, to: number): AsyncGenerator<Pick> {
  yield* order;
  for (let index = from; index < to; index++) yield { index };
}
