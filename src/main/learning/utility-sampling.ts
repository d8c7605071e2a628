import type { Work } from '../common/work';
import { stackRows, type Matrix } from '../compute/matrix';
import type { Random } from '../compute/random';
import { mapTiles } from '../compute/tensors';
import type { Examples } from './examples';
import { scoreLogisticProxies } from './logistic-proxies';
import { fitPrincipalComponents, project } from './principal-components';
import { sampleSubsets, type SubsetSettings } from './subsets';
import type { UtilitySample } from './utility-training';

export interface SamplingSettings extends SubsetSettings {
  /** The proxies work on this many principal components. */
  components: number;
}

/**
 * Draws subsets of `train` and scores a proxy on each. `corrupted` has a copy of each training row, and
 * the subsets number those rows after the clean ones.
 */
export async function sampleUtilities(
  { train, corrupted, validation }: { train: Examples; corrupted: Matrix; validation: Examples },
  settings: SamplingSettings,
  random: Random,
  work: Work,
): Promise<UtilitySample[]> {
  const subsets = sampleSubsets(train.classes, settings, random);
  const components = await fitPrincipalComponents(
    stackRows(train.features, validation.features),
    settings.components,
    random,
  );
  const reduce = (features: Matrix): Promise<Matrix> =>
    mapTiles(features, components.axes.columns, (tile) => project(components, tile).coordinates);

  const scores = await scoreLogisticProxies(
    {
      features: await reduce(stackRows(train.features, corrupted)),
      classes: Int32Array.from([...train.classes, ...train.classes]),
      classCount: train.classCount,
    },
    subsets,
    { ...validation, features: await reduce(validation.features) },
    work,
  );
  return subsets.map((subset, index) => ({ subset, score: scores[index] }));
}
