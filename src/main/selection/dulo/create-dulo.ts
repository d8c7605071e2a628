// DULO: Wang, Chen, Jia, "One-Round Active Learning".
import { takeRows } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import type { StrategyOptions } from '../../domain/batches/selection';
import { coveredFeatures, filterByUncertainty } from '../labels';
import { copyGuard } from '../limits/copy-guard';
import { scalesOf } from '../scales';
import type { Picks, Scored, Selection, Strategy } from '../strategy';
import { randomBlocks } from './blocks';
import { encodePool, learnUtility, type LearningSettings } from './learn-utility';
import { fitOf } from './utility-fit';
import type { UtilityModel } from './utility-model';
import { rankByUtility } from './utility-ranking';

export interface DuloSettings extends LearningSettings {
  /** Near-copies of what is picked or covered go last. Blocks and rounds cannot see each other's picks. */
  copiesLast: boolean;
  mostCandidates?: number;
  /** How many picks a block makes before it starts again from the empty set. */
  picksPerRound(context: { blocks: number[][]; model: UtilityModel; selection: Selection }): number;
}

const EPSILON = 1e-5;

export function createDulo(settings: DuloSettings): Strategy {
  return async (selection) => {
    const { options, blockSize, seed } = selection;
    const { encoder, model, typical } = await learnUtility(selection, withOptions(settings, options));
    reportFit(model, selection);
    const encoded = await encodePool(encoder, selection);
    const { kept, rest } = await filterByUncertainty(selection);

    const random = seeded(seed, 'greedy');
    const blocks = randomBlocks(kept.length, blockSize, random);
    const greedy = {
      epsilon: EPSILON,
      mostCandidates: settings.mostCandidates,
      picksPerRound: settings.picksPerRound({ blocks, model, selection }),
    };
    const items = rest.length > 0 ? takeRows(encoded, kept) : encoded;
    const guard =
      settings.copiesLast &&
      copyGuard(await selection.pool.features(), await scalesOf(selection), await coveredFeatures(selection));
    const isNew = (place: number): boolean => !guard || guard(kept[place]);
    return inPoolRows(rankByUtility({ model, typical, items, blocks, isNew }, greedy, random), kept, rest);
  };
}

function reportFit({ heldOut }: UtilityModel, { note, showFit }: Selection): void {
  const fit = fitOf(heldOut);
  showFit?.(fit);
  if (fit.poor)
    note("DULO's utility model predicts poorly on your labels, so its picks may be no better than random.");
}

function withOptions(
  { sampling, training, ...usual }: LearningSettings,
  options: StrategyOptions,
): LearningSettings {
  const {
    proxy = usual.proxy,
    utilityFeatures = usual.utilityFeatures,
    subsets = sampling.count,
    topK = sampling.topK,
  } = options;
  return { sampling: { ...sampling, count: subsets, topK }, proxy, utilityFeatures, training };
}

async function* inPoolRows(order: Picks, kept: number[], rest: number[]): AsyncGenerator<Scored> {
  for await (const pick of order) yield { ...pick, index: kept[pick.index] };
  for (const index of rest) yield { index };
}
