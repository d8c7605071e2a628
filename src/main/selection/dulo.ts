// DULO: Wang, Chen, Jia, "One-Round Active Learning". docs/method.md lists where this departs from the paper.
import { UserError } from '../common/errors';
import { sliceRows, stackRows, type Matrix } from '../compute/matrix';
import { seeded } from '../compute/random';
import { rowsByClass, takeExamples } from '../learning/examples';
import { encodeItems, fitItemEncoder, type ItemEncoder } from '../learning/item-encoder';
import { splitByClass } from '../learning/split';
import type { UtilityModel } from '../learning/utility-model';
import { sampleUtilities, type SamplingSettings } from '../learning/utility-sampling';
import { trainUtilityModel, type TrainingSettings } from '../learning/utility-training';
import { randomBlocks } from './blocks';
import type { GreedySettings } from './stochastic-greedy';
import type { Selection, Strategy } from './strategy';
import { rankByUtility } from './utility-ranking';

export interface DuloSettings {
  sampling: SamplingSettings;
  training: TrainingSettings;
  greedy: GreedySettings;
}

export const DULO_SETTINGS: DuloSettings = {
  sampling: {
    count: 4000,
    smallest: 20,
    concentration: [0.3, 100],
    corruptedShare: 0.5,
    repeatedShare: 0.3,
    components: 64,
  },
  training: { width: 128, learningRate: 2e-3, batchSize: 128, epochs: 10, patience: 4 },
  greedy: { picksPerRound: 100, epsilon: 1e-5 },
};

/** Part of the cache's keys. Raise it when the same inputs would give other samples or another model. */
const VERSION = 2;
const FEWEST_LABELS = 40;
const ITEMS_PER_PICK = 40;
/** The paper's largest split. More would cost time in proportion. */
const MOST_LABELS_PER_SIDE = 500;

interface Learned {
  encoder: ItemEncoder;
  model: UtilityModel;
  /** The encoded training items. */
  typical: Matrix;
}

export const dulo = createDulo(DULO_SETTINGS);

export function createDulo(settings: DuloSettings): Strategy {
  return {
    async prepare(selection) {
      const { labeled, pool, blockSize, seed, work } = selection;
      requireEnoughLabels(labeled.classes);
      const { encoder, model, typical } = await labeled.remember(
        ['utility model', VERSION, settings.sampling, settings.training],
        () => learn(selection, settings),
      );
      const features = await pool.features();
      const items = await encodeItems(encoder, features, work.stage('Describing the pool', pool.size));
      const random = seeded(seed, 'greedy');
      const blocks = randomBlocks(pool.size, blockSize, random);
      const greedy = { ...settings.greedy, picksPerRound: roundLength(settings.greedy, blocks, model) };
      return rankByUtility({ model, typical, items, blocks }, greedy, random);
    },
  };
}

/** A large block has longer rounds, and so fewer candidates a pick, within the sizes that the model has seen. */
function roundLength({ picksPerRound }: GreedySettings, blocks: number[][], { sizes }: UtilityModel): number {
  return Math.max(picksPerRound, Math.min(sizes.largest, Math.ceil(blocks[0].length / ITEMS_PER_PICK)));
}

function requireEnoughLabels(classes: Int32Array): void {
  const cure = 'Add labels, or use the random strategy.';
  if (classes.length < FEWEST_LABELS) {
    throw new UserError(
      `DULO needs at least ${FEWEST_LABELS} different labeled images, and this project has ${classes.length}. ${cure}`,
    );
  }
  if (rowsByClass(classes).filter((rows) => rows.length > 1).length < 2) {
    throw new UserError(`DULO needs at least two classes with two or more labeled images each. ${cure}`);
  }
}

async function learn({ labeled, seed, work }: Selection, settings: DuloSettings): Promise<Learned> {
  const split = splitByClass(labeled.classes, MOST_LABELS_PER_SIDE, seeded(seed, 'split'));
  const examples = {
    features: await labeled.features(),
    classes: labeled.classes,
    classCount: labeled.classCount,
  };
  const train = takeExamples(examples, split.train);
  const validation = takeExamples(examples, split.validation);
  const corrupted = await labeled.corruptedFeatures(split.train);

  const smallest = Math.min(settings.sampling.smallest, Math.ceil(split.train.length / 4));
  const samples = await labeled.remember(['utility samples', VERSION, settings.sampling], () =>
    sampleUtilities(
      { train, corrupted, validation },
      { ...settings.sampling, smallest },
      seeded(seed, 'samples'),
      work,
    ),
  );

  // Fitted on the other half, so that training items are as new to it as the pool's will be.
  const encoder = await fitItemEncoder(validation.features, seeded(seed, 'encoder'));
  const items = await encodeItems(encoder, stackRows(train.features, corrupted));
  const model = await trainUtilityModel(items, samples, settings.training, seeded(seed, 'training'), work);
  return { encoder, model, typical: sliceRows(items, 0, split.train.length) };
}
