import { sum } from 'd3-array';
import type { Copying } from '../../../analysis/rehearsal/partition';
import { countBy } from '../../../common/collections/count-by';
import type { Work } from '../../../common/control/work';
import { rowOf, type Matrix } from '../../../compute/matrix';
import { integerBelow, seeded } from '../../../compute/random';
import { ILLEGIBLE_FAULTS } from '../../../domain/items/findings';
import type { Item } from '../../../domain/items/item';
import type { Extractor } from '../../../features/extractor';
import { FAULT_NAMES, spoilTo } from '../../../images/spoil';
import { FLAG } from '../../../selection/strategy';
import { alteredFeaturesOf } from '../../../sources/features/altered-features';
import type { Cache } from '../../../store/cache';
import type { StrategyInputs } from '../../draft/worker/strategy-inputs';
import type { Survey } from '../../health/survey';

/** How often the pool's distinct files repeat one another. */
export function copyingIn(survey: Survey, pool: number[]): Copying {
  const groups = survey.groups();
  const sizes = [...countBy(pool, (row) => groups[row]).values()].filter((size) => size > 1);
  const repeats = sum(sizes) - sizes.length;
  return { share: repeats / (pool.length || 1), perOriginal: repeats / sizes.length || 1 };
}

/** Each item draws an image of the pool. If that one is flagged, the item gets the same fault, about as badly. */
export async function spoilLikePool(
  { items, features, weighRows }: { items: Item[]; features: Matrix } & Pick<StrategyInputs, 'weighRows'>,
  { survey, pool, extractor, cache }: { survey: Survey; pool: number[]; extractor: Extractor; cache: Cache },
  seed: number,
  work: Work,
): Promise<{ features: Matrix; flags: Uint8Array; share: number }> {
  const random = seeded(seed, 'spoiling');
  const spoiled = items.flatMap((item, place) => {
    const model = pool[integerBelow(pool.length, random)];
    const fault = FAULT_NAMES.find((name) => survey.flagger(name)(model));
    return fault ? { ...item, place, fault, level: survey.scores[fault]?.[model] ?? NaN } : [];
  });
  const altered = await alteredFeaturesOf(
    spoiled,
    extractor,
    cache,
    async (pixels, { hash, fault, level }) =>
      extractor.prepare(await spoilTo(pixels, fault, level, seeded(seed, 'spoiling', hash))),
    work.stage('Spoiling images as the pool is', spoiled.length),
  );
  const rows = await weighRows(altered);
  const result = { ...features, data: features.data.slice() };
  spoiled.forEach(({ place }, row) => rowOf(result, place).set(rowOf(rows, row)));
  const flags = new Uint8Array(items.length);
  for (const { place, fault } of spoiled)
    flags[place] = ILLEGIBLE_FAULTS.some((name) => name === fault) ? FLAG.illegible : FLAG.unusual;
  return { features: result, flags, share: spoiled.length / items.length };
}
