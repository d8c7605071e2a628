import * as tf from '@tensorflow/tfjs';
import { deviation, extent, mean } from 'd3-array';
import type { Work } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { shuffled, type Random } from '../../compute/random';
import { evaluate, toTensor, withTensors } from '../../compute/tensors';
import { initialParameters, predict, unpack, type Shape } from './deep-sets';
import { membership, type Subset } from './subsets';
import { sizeInput, type UtilityModel } from './utility-model';

/** A subset, and the validation score of a proxy trained on it. */
export interface UtilitySample {
  subset: Subset;
  score: number;
}

export interface TrainingSettings {
  width: number;
  pooling: Shape['pooling'];
  /** The scores are brought to mean 0 and deviation 1. */
  standardised: boolean;
  learningRate: number;
  batchSize: number;
  epochs: number;
  /** Training stops after this many epochs without a better fit on held-out samples. */
  patience: number;
}

const HELD_OUT_SHARE = 0.1;

/** Fits DeepSets to the samples' scores, and keeps the epoch that fits held-out samples best. */
export async function trainUtilityModel(
  items: Matrix,
  samples: UtilitySample[],
  settings: TrainingSettings,
  random: Random,
  work: Work,
): Promise<UtilityModel> {
  const training = shuffled(samples, random);
  const heldOut = training.splice(0, Math.ceil(samples.length * HELD_OUT_SHARE));
  const model = untrainedModel(items, samples, settings, random);
  const advance = work.stage('Learning what makes a set useful', settings.epochs * training.length);

  const optimizer = tf.train.adam(settings.learningRate);
  return withTensors(
    () => ({ inputs: toTensor(items), parameters: tf.variable(tf.tensor1d(model.parameters)) }),
    async ({ inputs, parameters }) => {
      const errorOn = (batch: UtilitySample[]): tf.Scalar => {
        const targets = batch.map(({ score }) => [(score - model.scoreMean) / (model.scoreDeviation || 1)]);
        return tf.mean(tf.squaredDifference(predictions(model, parameters, inputs, batch), targets));
      };
      let best = { epoch: 0, error: Infinity, parameters: model.parameters };

      for (let epoch = 0; epoch < settings.epochs && epoch - best.epoch <= settings.patience; epoch++) {
        const waiting = shuffled(training, random);
        while (waiting.length > 0) {
          const batch = waiting.splice(0, settings.batchSize);
          tf.tidy(() => void optimizer.minimize(() => errorOn(batch), false, [parameters]));
          await advance(batch.length);
        }
        const [error] = (await evaluate(() => errorOn(heldOut))).data;
        if (Number.isNaN(error)) throw new Error('Training the utility model gave NaN.');
        if (error < best.error)
          best = { epoch, error, parameters: (await parameters.data<'float32'>()).slice() };
      }
      const { data } = await evaluate(() =>
        predictions(model, tf.tensor1d(best.parameters), inputs, heldOut),
      );
      return {
        ...model,
        parameters: best.parameters,
        heldOut: heldOut.map(({ subset, score }, i) => ({
          size: subset.length,
          score,
          predicted: model.scoreMean + model.scoreDeviation * data[i],
        })),
      };
    },
  ).finally(() => optimizer.dispose());
}

function untrainedModel(
  items: Matrix,
  samples: UtilitySample[],
  { width, pooling, standardised }: TrainingSettings,
  random: Random,
): UtilityModel {
  const shape = { inputs: items.columns, width, pooling };
  const [smallest = 1, largest = 1] = extent(samples, ({ subset }) => subset.length);
  return {
    shape,
    parameters: initialParameters(shape, random),
    sizes: { smallest, largest },
    scoreMean: standardised ? (mean(samples, ({ score }) => score) ?? 0) : 0,
    scoreDeviation: standardised ? (deviation(samples, ({ score }) => score) ?? 0) : 1,
    heldOut: [],
  };
}

function predictions(
  model: UtilityModel,
  parameters: tf.Tensor,
  items: tf.Tensor,
  batch: UtilitySample[],
): tf.Tensor {
  const column = (value: (sample: UtilitySample) => number): tf.Tensor =>
    tf.tensor2d(batch.map(value), [batch.length, 1]);
  const counts = membership(
    batch.map(({ subset }) => subset),
    items.shape[0],
  );
  const shares = tf.div(
    toTensor(counts),
    column(({ subset }) => subset.length),
  );
  const sizes = column(({ subset }) => sizeInput(model, subset.length));
  return predict(unpack(parameters, model.shape), items, shares, sizes);
}
