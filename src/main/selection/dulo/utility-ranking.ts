import { chunksOf } from '../../common/collections/chunks';
import { addTo, columnMeans, fromRows, rowOf, type Matrix } from '../../compute/matrix';
import type { Random } from '../../compute/random';
import type { Scored } from '../strategy';
import {
  stochasticGreedy,
  type GreedyPick,
  type GreedySettings,
  type SummedUtility,
} from './stochastic-greedy';
import { UtilityPredictor, type UtilityModel } from './utility-model';

export interface UtilityProblem {
  model: UtilityModel;
  /** Encoded items like those that the model learned from. */
  typical: Matrix;
  /** The encoded pool. */
  items: Matrix;
  blocks: number[][];
  /** A pick that fails it goes to the end of the ranking. */
  isNew: (item: number) => boolean;
}

/** One call of the model forecasts this many picks; a call for each would cost as much as the greedy. */
const PICKS_PER_FORECAST = 100;

/** Maximises a learned utility over the pool, and forecasts the utility of each prefix of the ranking. */
export async function* rankByUtility(
  { model, typical, items, blocks, isNew }: UtilityProblem,
  settings: GreedySettings,
  random: Random,
): AsyncGenerator<Scored> {
  const predictor = new UtilityPredictor(model);
  try {
    const embeddings = await predictor.embed(items);
    const utility = paddedUtility(predictor, embeddings, columnMeans(await predictor.embed(typical)));
    const forecast = forecaster(predictor, embeddings);
    const waiting: GreedyPick[] = [];
    const copies: GreedyPick[] = [];
    for await (const picks of stochasticGreedy(utility, blocks, settings, random)) {
      for (const pick of picks) {
        (isNew(pick.index) ? waiting : copies).push(pick);
        if (waiting.length === PICKS_PER_FORECAST) yield* await forecast(waiting.splice(0));
      }
    }
    for (const picks of chunksOf(waiting.concat(copies), PICKS_PER_FORECAST)) yield* await forecast(picks);
  } finally {
    predictor.dispose();
  }
}

/** The model never saw tiny sets, so the greedy's first ones are filled up with an average labeled item. */
export function paddedUtility(
  predictor: UtilityPredictor,
  embeddings: Matrix,
  filler: Float32Array,
): SummedUtility {
  return {
    embeddings,
    ofSums(sums, size) {
      const padded = Math.max(size, predictor.model.sizes.smallest);
      const padding = filler.map((value) => value * (padded - size));
      const share = 1 / padded;
      const { data, columns } = sums;
      for (let start = 0; start < data.length; start += columns) {
        for (let i = 0; i < columns; i++) data[start + i] = (data[start + i] + padding[i]) * share;
      }
      return predictor.utilities(sums, [padded]);
    },
  };
}

function forecaster(
  predictor: UtilityPredictor,
  embeddings: Matrix,
): (picks: GreedyPick[]) => Promise<Scored[]> {
  const { smallest, largest } = predictor.model.sizes;
  const poolMean = columnMeans(embeddings);
  const sum = new Float32Array(embeddings.columns);
  let size = 0;
  const asScore = (utility: number): number => Math.min(1, Math.max(0, utility));

  return async (picks) => {
    const sizes = picks.map((_, place) => size + place + 1);
    const means = picks.map(({ index }) => {
      addTo(sum, rowOf(embeddings, index));
      size++;
      return sum.map((value) => value / size);
    });
    const ranked = await predictor.utilities(fromRows(means), sizes);
    const random = await predictor.utilities(fromRows(picks.map(() => poolMean)), sizes);
    return picks.map((pick, place) => {
      if (sizes[place] < smallest) return pick;
      const extrapolated = sizes[place] > largest;
      return {
        ...pick,
        forecast: { utility: asScore(ranked[place]), randomUtility: asScore(random[place]), extrapolated },
      };
    });
  };
}
