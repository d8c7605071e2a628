import type { Advance } from '../../common/control/work';
import { sliceRows, stackRows, takeRows, zeros, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { mapTiles } from '../../compute/tensors';
import type { StrategyOptions } from '../../domain/batches/selection';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { splitByClass } from '../../learning/examples/split';
import { normalisationOf, normalised, type Normalisation } from '../../learning/geometry/normalisation';
import type { Selection } from '../strategy';
import { ARCHITECTURES, EPOCHS, runConvNet, trainConvNet, type ConvNet } from './conv-net';
import { encodeItems, fitItemEncoder, type ItemEncoder } from './item-encoder';
import { imagesOf, proxyLabels, requireProxies, WITHOUT_DAMAGE } from './proxy-labels';
import type { UtilityModel } from './utility-model';
import { sampleUtilities, type ProxyData, type SamplingSettings } from './utility-sampling';
import { trainUtilityModel, type TrainingSettings } from './utility-training';

export interface LearningSettings {
  sampling: SamplingSettings;
  proxy: NonNullable<StrategyOptions['proxy']>;
  utilityFeatures: NonNullable<StrategyOptions['utilityFeatures']>;
  training: TrainingSettings;
}

/** DULO's g: what the utility model reads of an item. */
type Encoder = { principal: ItemEncoder } | { plain: Normalisation } | { lenet: ConvNet };

export interface Learned {
  encoder: Encoder;
  model: UtilityModel;
  /** The encoded training items. */
  typical: Matrix;
}

/** Part of the cache's keys. Raise it when the same inputs would give other samples or another model. */
const VERSION = 5;
/** The paper's largest split. More would cost time in proportion. */
const MOST_LABELS_PER_SIDE = 500;

/** Samples the utilities of subsets of the labels, and fits the utility model to them. Both are cached. */
export function learnUtility(selection: Selection, wanted: LearningSettings): Promise<Learned> {
  const settings = feasible(wanted, selection);
  return selection.labeled.remember(['utility model', VERSION, settings], () => learn(selection, settings));
}

export async function encodePool(encoder: Encoder, selection: Selection): Promise<Matrix> {
  const { pool, work } = selection;
  const rows = await ('lenet' in encoder ? imagesOf(selection).poolPixels() : pool.features());
  return encode(encoder, rows, work.stage('Describing the pool', pool.size));
}

function encode(encoder: Encoder, rows: Matrix, advance?: Advance): Promise<Matrix> {
  if ('principal' in encoder) return encodeItems(encoder.principal, rows, advance);
  if ('lenet' in encoder) return runConvNet(encoder.lenet, rows, 'features', advance);
  return mapTiles(rows, rows.columns, (tile) => normalised(encoder.plain, tile), advance);
}

function feasible(settings: LearningSettings, selection: Selection): LearningSettings {
  const { images, note } = selection;
  const { sampling, proxy, utilityFeatures } = settings;
  requireProxies(selection, {
    topK: sampling.topK,
    needsPixels: proxy !== 'logistic' || utilityFeatures === 'lenet',
  });
  if (images || sampling.corruptedShare === 0) return settings;
  note(WITHOUT_DAMAGE);
  return { ...settings, sampling: { ...sampling, corruptedShare: 0 } };
}

async function learn(
  selection: Selection,
  { sampling, proxy, utilityFeatures, training }: LearningSettings,
): Promise<Learned> {
  const { labeled, images, seed, work } = selection;
  const used = proxyLabels(selection, sampling.topK);
  const split = splitByClass(used.targets, MOST_LABELS_PER_SIDE, seeded(seed, 'split'));

  async function rowsAs(view: 'features' | 'pixels'): Promise<ProxyData> {
    const features = await (view === 'pixels' ? imagesOf(selection).labeledPixels() : labeled.features());
    const examples: Examples = { ...used, features: takeRows(features, used.rows) };
    const corrupted =
      images && sampling.corruptedShare > 0
        ? await images.damaged(
            split.train.map((place) => used.rows[place]),
            view,
          )
        : zeros(0, 0);
    return {
      train: takeExamples(examples, split.train),
      validation: takeExamples(examples, split.validation),
      corrupted,
    };
  }

  async function fitEncoder({ validation }: ProxyData): Promise<Encoder> {
    // Fitted on the other half, so that training items are as new to it as the pool's will be.
    const random = seeded(seed, 'encoder');
    if (utilityFeatures === 'principal')
      return { principal: await fitItemEncoder(validation.features, random) };
    if (utilityFeatures === 'plain') return { plain: normalisationOf(validation.features) };
    const design = { architecture: ARCHITECTURES.lenet, image: imagesOf(selection).shape };
    return { lenet: await trainConvNet(design, validation, random, work.stage('Training LeNet', EPOCHS)) };
  }

  const samples = await labeled.remember(['utility samples', VERSION, sampling, proxy], async () => {
    const data =
      proxy === 'logistic'
        ? await rowsAs('features')
        : {
            ...(await rowsAs('pixels')),
            network: { architecture: ARCHITECTURES[proxy], image: imagesOf(selection).shape },
          };
    const smallest = Math.min(sampling.smallest, Math.ceil(split.train.length / 4));
    return sampleUtilities(data, { ...sampling, smallest }, seeded(seed, 'samples'), work);
  });

  const data = await rowsAs(utilityFeatures === 'lenet' ? 'pixels' : 'features');
  const encoder = await fitEncoder(data);
  const items = await encode(encoder, stackRows(data.train.features, data.corrupted));
  const model = await trainUtilityModel(items, samples, training, seeded(seed, 'training'), work);
  return { encoder, model, typical: sliceRows(items, 0, split.train.length) };
}
