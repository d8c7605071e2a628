// The models that a batch is judged by. Each trains on all labels and the batch.
import { maxIndex, mean, range, sum } from 'd3-array';
import { perRow, stackRows, takeRows, type Matrix } from '../../src/main/compute/matrix';
import { seeded } from '../../src/main/compute/random';
import { classify, fitClassifier } from '../../src/main/learning/classifier';
import { ARCHITECTURES, runConvNet, trainConvNet, type Architecture } from '../../src/main/learning/conv-net';
import type { Examples } from '../../src/main/learning/examples';
import { packed, runPeer } from '../support/python';
import type { Example } from './datasets';
import type { Trial } from './trial';

/** In points of accuracy. */
export interface Score {
  /** Every class counts equally. */
  classes: number;
  /** Classes count as often as the pool has them. */
  pool: number;
}

const SIX_LAYERS: Architecture = {
  convolutions: [8, 8, 16, 16].map((filters, layer) => ({ filters, size: 3, pooled: layer > 0 })),
  hidden: [64],
};

type Predict = (train: Examples, test: Matrix, trial: Trial) => Promise<ArrayLike<number>>;

const likeliest = (scores: Matrix): Float32Array => perRow(scores, (row) => maxIndex(row));

function network(architecture: Architecture, epochs: number): Predict {
  return async (train, test, { describer, setting }) => {
    if (!describer.images) throw new Error('A network needs images.');
    const net = await trainConvNet(
      { architecture, image: describer.images.shape, epochs },
      train,
      seeded(setting.seed, 'target'),
    );
    return likeliest(await runConvNet(net, test, 'logits'));
  };
}

/** The networks run on data sets whose features are their pixels. */
export const TARGETS = {
  logistic: async (train, test) => likeliest(await classify(await fitClassifier(train), test)),
  lenet: network(ARCHITECTURES.lenet, 10),
  cnn: network(SIX_LAYERS, 15),
  svm: ({ features, classes }, test) =>
    Promise.resolve(
      runPeer<number[]>('svm.py', { train: packed(features), classes: [...classes], test: packed(test) }),
    ),
} satisfies Record<string, Predict>;

export type TargetName = keyof typeof TARGETS;

export async function scoreBatch(
  trial: Trial,
  source: Example[],
  batch: number[],
  target: TargetName,
): Promise<Score> {
  const { labeled, pool, test } = trial.sets;
  const { classCount } = trial.dataset;
  const train = {
    features: stackRows(await trial.features(labeled), takeRows(await trial.features(source), batch)),
    classes: Int32Array.from([...labeled, ...batch.map((row) => source[row])], ({ label }) => label),
    classCount,
  };
  const predicted = await TARGETS[target](train, await trial.features(test), trial);
  const recalls = range(classCount).map(
    (k) =>
      100 * (mean(test, ({ label }, row) => (label === k ? Number(predicted[row] === k) : undefined)) ?? 0),
  );
  return { classes: sum(recalls) / classCount, pool: sum(pool, ({ label }) => recalls[label]) / pool.length };
}
