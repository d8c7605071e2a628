import { sum } from 'd3-array';
import type { Work } from '../../../common/control/work';
import type { UtilityFit } from '../../../domain/batches/batch';
import type { Budget } from '../../../domain/batches/budget';
import type { Constraints } from '../../../domain/batches/constraints';
import type { Settings } from '../../../domain/batches/selection';
import type { Message } from '../../../domain/values/message';
import type { Costs } from '../../../selection/cost/costs';
import { findStrategy } from '../../../selection/registry';
import { withSampledForecasts } from '../../../selection/sampled-forecast';
import type { Picks, Scored, Selection } from '../../../selection/strategy';
import { takePicks } from '../../../selection/take-picks';
import type { Ranking } from '../../../store/draft';
import type { Project } from '../../../store/project';
import { admissionFor } from '../admission';
import { candidatesOf, type CandidateRequest } from './candidates';

export interface RankRequest extends CandidateRequest {
  settings: Settings;
  budget: Budget;
  /** All the constraints, which say how far it has to go. */
  constraints: Constraints;
}

export interface Ranked {
  ranking: Ranking;
  notes: Message[];
}

/** Ranking beyond the budget is what lets the budget move without ranking again. */
const lookAhead = (bought: number): number => Math.max(500, Math.ceil(bought / 2));

export async function rankPool(project: Project, request: RankRequest, work: Work): Promise<Ranked> {
  const { settings, budget, rankedWith, constraints } = request;
  const entry = findStrategy(settings.strategy);
  const strategy = await entry.load();

  const candidates = await candidatesOf(project, request, settings.seed, work);
  const { items, open, inputs, costs } = candidates;
  const [told, admission] = [rankedWith, constraints].map((ruled) =>
    admissionFor(project.db, items, ruled, settings),
  );
  const notes: Message[] = [];
  let fit: UtilityFit | null = null;
  const selection: Selection = {
    ...inputs,
    ...settings,
    costs,
    caps: told.caps,
    budget: budgetBeyond(told.fixed, budget, costs),
    work,
    note: (message) => void notes.push(message),
    showFit: (shown) => (fit = shown),
  };

  const order = inputs.pool.size > 0 ? await strategy(selection) : [];
  const whole = { ...selection, budget, pool: { ...inputs.pool, size: open } };
  let picks: Scored[] = await takePicks(thenTheRest(order, inputs.pool.size, open), whole, {
    lookAhead,
    admission,
  });
  if (entry.measure(settings.options) === 'coverage' && !picks.at(0)?.forecast) {
    const ranked = picks.filter(({ index }) => index < inputs.pool.size);
    picks = [...(await withSampledForecasts(ranked, selection)), ...picks.slice(ranked.length)];
  }

  const reached = new Set(picks.map(({ index }) => index));
  const ranking: Ranking = {
    order: picks.map(({ index, gain, forecast, region }) => ({
      ...candidates.entryOf(index),
      gain,
      forecast,
      region,
    })),
    others: admission.fixed.filter((place) => !reached.has(place)).map((place) => candidates.entryOf(place)),
    rankedWith,
    fit,
  };
  return { ranking, notes };
}

/** What is left for a strategy that chooses anew for each budget. */
function budgetBeyond(fixed: number[], budget: Budget, costs: Costs): Budget {
  return 'items' in budget
    ? { items: Math.max(1, budget.items - fixed.length) }
    : { units: Math.max(1, budget.units - sum(fixed, (item) => costs.own(item))) };
}

async function* thenTheRest(order: Picks, from: number, to: number): AsyncGenerator<Scored> {
  yield* order;
  for (let index = from; index < to; index++) yield { index };
}
