import { sum } from 'd3-array';
import type { Work } from '../../common/work';
import { startBackend } from '../../compute/backend';
import type { UtilityFit } from '../../learning/utility-fit';
import { findStrategy } from '../../selection/catalog';
import type { Budget, Costs } from '../../selection/cost/costs';
import { withSampledForecasts } from '../../selection/sampled-forecast';
import type { Order, Pick, Selection } from '../../selection/strategy';
import { takePicks } from '../../selection/take-picks';
import type { RankingSettings } from '../../store/batches';
import type { Rulings } from '../../store/decisions';
import { Project } from '../../store/project';
import type { Ranking } from '../../store/ranking';
import type { Ranked } from '../draft/plan';
import { rulesFor } from '../draft/rules';
import { candidatesOf } from './candidates';
import type { CostBasis } from './pool-costs';

export interface RankRequest {
  project: string;
  settings: RankingSettings;
  basis: CostBasis;
  budget: Budget;
  /** The rulings that the strategy is told of. */
  known: Rulings;
  /** All of them, which say how far it has to go. */
  rulings: Rulings;
}

/** Ranking beyond the budget is what lets the budget move without ranking again. */
const lookAhead = (bought: number): number => Math.max(500, Math.ceil(bought / 2));

export async function rankPool(request: RankRequest, work: Work): Promise<Ranked> {
  const { settings, budget, known, rulings } = request;
  work.stage('Starting');
  const entry = findStrategy(settings.strategy);
  const [strategy, backend] = await Promise.all([entry.load(), startBackend()]);

  return Project.with(request.project, async (project) => {
    const candidates = await candidatesOf(
      project,
      request,
      { seed: settings.seed, backend: backend.name },
      work,
    );
    const { items, open, inputs, costs } = candidates;
    const [told, rules] = [known, rulings].map((ruled) => rulesFor(project.db, items, ruled, settings));
    const notes: string[] = [];
    let fit: UtilityFit | null = null;
    const selection: Selection = {
      ...inputs,
      ...settings,
      costs,
      cap: told.cap,
      budget: budgetBeyond(told.fixed, budget, costs),
      work,
      note: (message) => void notes.push(message),
      showFit: (shown) => (fit = shown),
    };

    const order = inputs.pool.size > 0 ? await strategy.prepare(selection) : [];
    const whole = { ...selection, budget, pool: { ...inputs.pool, size: open } };
    let picks: Pick[] = await takePicks(thenTheRest(order, inputs.pool.size, open), whole, {
      lookAhead,
      rules,
    });
    if (entry.measure === 'coverage' && !picks.at(0)?.forecast) {
      const ranked = picks.filter(({ index }) => index < inputs.pool.size);
      picks = [...(await withSampledForecasts(ranked, selection)), ...picks.slice(ranked.length)];
    }

    const reached = new Set(picks.map(({ index }) => index));
    const ranking: Ranking = {
      order: picks.map(({ index, gain, forecast }) => ({ ...candidates.entryOf(index), gain, forecast })),
      others: rules.fixed.filter((place) => !reached.has(place)).map((place) => candidates.entryOf(place)),
      decisions: known,
      fit,
    };
    return { ranking, notes };
  });
}

/** What is left for a strategy that chooses anew for each budget. */
function budgetBeyond(fixed: number[], budget: Budget, costs: Costs): Budget {
  return 'items' in budget
    ? { items: Math.max(1, budget.items - fixed.length) }
    : { units: Math.max(1, budget.units - sum(fixed, (item) => costs.own(item))) };
}

async function* thenTheRest(order: Order, from: number, to: number): AsyncGenerator<Pick> {
  yield* order;
  for (let index = from; index < to; index++) yield { index };
}
