import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { minimise, type Slope } from '../../compute/minimise';
import { crossProduct, evaluate, toTensor, withTensors } from '../../compute/tensors';

/** The loss is Σ cross-entropy + PENALTY·‖W‖²/2, for rows whose mean squared norm is about 1. */
export const PENALTY = 0.15;
/** Softmax's usual curvature. It only scales the search, so any guess gives the same result. */
const CURVATURE = 0.1;

/**
 * Fits rows of class probabilities. The weights have a row for each input and one for the intercept, and a
 * column for each class. Starting from those of a similar fit saves steps.
 */
export function fitSoftmax(
  inputs: Matrix,
  targets: Matrix,
  { start, advance }: { start?: Matrix; advance?: Advance } = {},
): Promise<Matrix> {
  const shape = { rows: inputs.columns + 1, columns: targets.columns };
  return withTensors(
    () => {
      const rows = withIntercept(toTensor(inputs));
      const units = tf.expandDims(
        tf.rsqrt(tf.add(tf.mul(tf.sum(tf.square(rows), 0), CURVATURE), PENALTY)),
        1,
      );
      return { rows, units, truth: toTensor(targets) };
    },
    async ({ rows, units, truth }) => {
      const weightsAt = (data: Float32Array): tf.Tensor => tf.mul(toTensor({ ...shape, data }), units);
      const slopeAt = async (point: Float32Array): Promise<Slope> => {
        const { data } = await evaluate(() => {
          const weights = weightsAt(point);
          const predicted = tf.softmax(tf.matMul(rows, weights));
          const likelihood = tf.sum(tf.mul(truth, tf.log(tf.add(predicted, 1e-30))));
          const value = tf.sub(tf.mul(tf.sum(tf.square(weights)), PENALTY / 2), likelihood);
          const misfit = tf.transpose(crossProduct(tf.sub(predicted, truth), rows));
          const gradient = tf.mul(tf.add(misfit, tf.mul(weights, PENALTY)), units);
          return tf.concat([tf.reshape(value, [1]), tf.reshape(gradient, [-1])]);
        });
        if (Number.isNaN(data[0])) throw new Error('Training a classifier gave NaN.');
        await advance?.(0);
        return { value: data[0], gradient: data.subarray(1) };
      };
      const first = start
        ? (await evaluate(() => tf.div(toTensor(start), units))).data
        : new Float32Array(shape.rows * shape.columns);
      const best = await minimise(slopeAt, first);
      return evaluate(() => weightsAt(best));
    },
  );
}

export function withIntercept(inputs: tf.Tensor2D): tf.Tensor2D {
  return tf.concat([inputs, tf.ones<tf.Rank.R2>([inputs.shape[0], 1])], 1);
}

/** The same as `withIntercept(inputs)` times the weights, without copying the inputs. */
export function logitsOf(weights: Matrix, inputs: tf.Tensor2D): tf.Tensor2D {
  const [slopes, intercepts] = tf.split(toTensor(weights), [weights.rows - 1, 1]);
  return tf.add(tf.matMul(inputs, slopes), intercepts);
}
