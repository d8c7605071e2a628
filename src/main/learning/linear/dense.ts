import * as tf from '@tensorflow/tfjs';
import { crossProduct } from '../../compute/tensors';

export type Layer = {
  weights: tf.Tensor;
  bias: tf.Tensor;
};

// The stock gradients are slow: matMul's uses transpose flags, which wasm runs at a tenth of the speed,
// and ReLU's uses Step, which the native back end builds from five ops.

export const product = tf.customGrad((...args) => {
  const [a, b, save] = args as [tf.Tensor, tf.Tensor, tf.GradSaveFunc];
  save([a, b]);
  return {
    value: tf.matMul(a, b),
    gradFunc: (upstream, [left, right]) => [
      tf.matMul(upstream, tf.transpose(right)),
      crossProduct(left, upstream),
    ],
  };
});

export const relu = tf.customGrad((...args) => {
  const [input, save] = args as [tf.Tensor, tf.GradSaveFunc];
  const value = tf.relu(input);
  save([value]);
  return { value, gradFunc: (upstream, [output]) => tf.mul(upstream, tf.sign(output)) };
});

export function linear(input: tf.Tensor, { weights, bias }: Layer): tf.Tensor {
  return tf.add(product(input, weights), bias);
}
