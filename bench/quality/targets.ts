// The models that a batch is judged by. Each trains on all labels and the batch.
import { maxIndex, mean, range, sum } from 'd3-array';
import { perRow, stackRows, takeRows, type Matrix } from '../../src/main/compute/matrix';
import type { Examples } from '../../src/main/learning/examples/examples';
import { classify, fitClassifier } from '../../src/main/learning/linear/classifier';
import { packed, runPeer } from '../support/python';
import type { Trial } from './trial';

/** In points of accuracy. */
export interface Score {
  /** Every class counts equally. */
  classes: number;
  /** Classes count as often as the pool has them. */
  pool: number;
}

type Predict = (train: Examples, test: Matrix) => Promise<ArrayLike<number>>;

const likeliest = (scores: Matrix): Float32Array => perRow(scores, (row) => maxIndex(row));

export const TARGETS = {
  logistic: async (train, test) => likeliest(await classify(await fitClassifier(train), test)),

  svm: ({ features, targets }, test) =>
    Promise.resolve(
      runPeer<number[]>('svm.py', { train: packed(features), classes: targets.flat(), test: packed(test) }),
    ),
} satisfies Record<string, Predict>;

export type TargetName = keyof typeof TARGETS;

export async function scoreBatch(trial: Trial, batch: number[], target: TargetName): Promise<Score> {
  const { labeled, pool, test } = trial.sets;
  const { classCount } = trial.dataset;
  const train = {
    features: stackRows(await trial.features(labeled), takeRows(await trial.features(pool), batch)),
    targets: [...labeled, ...batch.map((row) => pool[row])].map(({ label }) => [label]),
    classCount,
  };
  const predicted = await TARGETS[target](train, await trial.features(test));
  const recalls = range(classCount).map(
    (k) =>
      100 * (mean(test, ({ label }, row) => (label === k ? Number(predicted[row] === k) : undefined)) ?? 0),
  );
  return { classes: sum(recalls) / classCount, pool: sum(pool, ({ label }) => recalls[label]) / pool.length };
}
