import type { Database } from '../../store/database';
import Big from 'big.js';
import { explain, UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { selectedAmong } from '../../domain/batches/budget';
import { AMOUNT_DECIMALS, moneyFor, writeAmount } from '../../domain/prices/pricing';
import {
  enoughImages,
  estimateAfter,
  TOO_FEW_TO_FORECAST,
  type AccuracyForecast,
  type ForecastRequest,
  type LearningCurve,
  type SavedForecast,
} from '../../domain/results/forecast';
import { remedyOf } from '../../domain/values/message';
import { findStrategy } from '../../selection/registry';
import { allBatches, type StoredBatch } from '../../store/batches';
import { countPool } from '../../store/items';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { runWithBursts } from '../bursts/refresh-bursts';
import { requireModelTerms } from './metric';
import { modelRoutines } from './model-routines';

export async function forecastOrder(
  project: Project,
  request: ForecastRequest,
  job: Job,
): Promise<AccuracyForecast> {
  const [{ db }, { budget, money, strategy }] = [project, request];
  const { metric } = requireModelTerms(db, 'A forecast');
  if (strategy !== undefined) findStrategy(strategy);
  const price = request.price === undefined ? latestPrice(db) : new Big(request.price);
  const asked = budget ?? affordable(money ?? '0', price);
  const images = Math.min(asked, countPool(db));
  if (images < asked)
    job.notify(`The pool has only ${count(images, 'image')}, so the forecast is for those.`);

  const curve = await learningCurveOf(project, job);
  return {
    metric,
    images,
    cost: price ? writeAmount(price.times(images).round(AMOUNT_DECIMALS)) : null,
    measure: curve && curve.measure,
    now: curve && curve.now.accuracy,
    ...(curve ? estimateAfter(curve, images, strategy) : { accuracy: null, low: null, high: null }),
    enough: curve && enoughImages(curve, strategy),
    reason: curve ? null : TOO_FEW_TO_FORECAST,
  };
}

export function learningCurveOf(project: Project, job: Job): Promise<LearningCurve | null> {
  return runWithBursts(project, modelRoutines(project.db).curveFitting, job);
}

/** A model may need the labeled images themselves. An order does not, and goes without its figures while those are away. */
export function unlessUnreadable<Figures>(making: Promise<Figures>): Promise<Figures | null> {
  return making.catch((error: unknown) => {
    const remedy = remedyOf(explain(error));
    if (remedy === 'scanAgain' || remedy === 'relocateFolder' || remedy === 'setUpDinov2') return null;
    throw error;
  });
}

/** What a draft is expected to buy. Its test sample and its checks teach the model nothing. */
export async function forecastDraft(
  project: Project,
  { size, settings }: StoredBatch,
  job: Job,
): Promise<SavedForecast | null> {
  const curve = await unlessUnreadable(learningCurveOf(project, job));
  const taught = selectedAmong(size, settings);
  return curve && { ...estimateAfter(curve, taught, settings.strategy), measure: curve.measure };
}

/** The mean, where images differ. */
function latestPrice(db: Database): Big | undefined {
  const batch = allBatches(db).find(({ pricing, units }) => pricing && units > 0);
  return batch?.pricing ? new Big(moneyFor(batch.pricing, batch.units)).div(batch.size) : undefined;
}

function affordable(money: string, price: Big | undefined): number {
  if (!price)
    throw new UserError({
      text: 'A budget in money needs a price, and no batch has had one. Give one.',
      remedy: 'setPrice',
    });
  return new Big(money).div(price).round(0, Big.roundDown).toNumber();
}
