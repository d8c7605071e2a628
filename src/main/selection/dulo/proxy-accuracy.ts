import * as tf from '@tensorflow/tfjs';
import { toTensor } from '../../compute/tensors';
import { distributionsOf, type Examples } from '../../learning/examples/examples';

/**
 * For each model, the share of examples whose own classes, on average, fewer than `topK` others outscore. The logits
 * have a row for each example, with the models side by side.
 */
export function accuracies(logits: tf.Tensor, examples: Examples, topK: number): tf.Tensor {
  const scores = tf.reshape(logits, [examples.targets.length, -1, examples.classCount]);
  const truth = tf.expandDims(toTensor(distributionsOf(examples)), 1);
  const isAhead = tf.greaterEqual(scores, tf.sum(tf.mul(scores, truth), 2, true));
  const rivals = tf.sum(tf.mul(tf.cast(isAhead, 'float32'), tf.sub(1, tf.ceil(truth))), 2);
  return tf.mean(tf.cast(tf.less(rivals, topK), 'float32'), 0);
}
