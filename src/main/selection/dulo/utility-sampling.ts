import type { Work } from '../../common/control/work';
import { stackRows, type Matrix } from '../../compute/matrix';
import type { Random } from '../../compute/random';
import { evaluate, toTensor } from '../../compute/tensors';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { coordinatesOf, fitPrincipalComponents } from '../../learning/geometry/principal-components';
import { EPOCHS, runConvNet, trainConvNet, type Architecture, type ImageShape } from './conv-net';
import { scoreLogisticProxies } from './logistic-proxies';
import { accuracies } from './proxy-accuracy';
import { sampleSubsets, type Subset, type SubsetSettings } from './subsets';
import type { UtilitySample } from './utility-training';

export interface SamplingSettings extends SubsetSettings {
  /** A proxy is right when the true class is among this many of its best. */
  topK: number;
}

/** The proxies are such networks, and the rows pixels. Without it they are logistic regressions. */
export interface ProxyNetwork {
  architecture: Architecture;
  image: ImageShape;
}

export interface ProxyData {
  train: Examples;
  /** A copy of each training row, or none. Subsets number these after the clean ones. */
  corrupted: Matrix;
  validation: Examples;
  network?: ProxyNetwork;
}

export const LOGISTIC_COMPONENTS = 64;

/** Draws subsets of the training rows, and scores a proxy on each. */
export async function sampleUtilities(
  data: ProxyData,
  settings: SamplingSettings,
  random: Random,
  work: Work,
): Promise<UtilitySample[]> {
  const { train, corrupted, validation, network } = data;
  const subsets = sampleSubsets(train.targets, settings, random);
  const rows = {
    features: stackRows(train.features, corrupted),
    targets: [...train.targets, ...train.targets.slice(0, corrupted.rows)],
    classCount: train.classCount,
  };

  async function byLogisticRegressions(): Promise<ArrayLike<number>> {
    const components = await fitPrincipalComponents(
      stackRows(train.features, validation.features),
      LOGISTIC_COMPONENTS,
      random,
    );
    const reduced = async (examples: Examples): Promise<Examples> => ({
      ...examples,
      features: await coordinatesOf(components, examples.features),
    });
    return scoreLogisticProxies(await reduced(rows), subsets, await reduced(validation), work, {
      topK: settings.topK,
    });
  }

  const scores = await (network
    ? scoreNetworkProxies({ ...network, topK: settings.topK }, rows, subsets, validation, random, work)
    : byLogisticRegressions());
  return subsets.map((subset, index) => ({ subset, score: scores[index] }));
}

export async function scoreNetworkProxies(
  { topK, ...design }: ProxyNetwork & { topK: number },
  train: Examples,
  subsets: Subset[],
  validation: Examples,
  random: Random,
  work: Work,
): Promise<number[]> {
  const advance = work.stage('Training small networks on subsets', subsets.length * EPOCHS);
  const scores: number[] = [];
  for (const subset of subsets) {
    const net = await trainConvNet(design, takeExamples(train, [...subset]), random, advance);
    const logits = await runConvNet(net, validation.features, 'logits');
    scores.push((await evaluate(() => accuracies(toTensor(logits), validation, topK))).data[0]);
  }
  return scores;
}
